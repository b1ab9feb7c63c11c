package dev.wavesmith.cli;

import dev.wavesmith.analysis.regions.Flame;
import dev.wavesmith.analysis.regions.FlameGraph;
import dev.wavesmith.analysis.regions.MarkerReport;
import dev.wavesmith.analysis.regions.MarkerTable;
import dev.wavesmith.analysis.regions.Regions;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "markers",
        description = "Shows the cycles in each marked region, the values of data markers, and how well traced accesses"
                + " use cache lines and LDS banks.",
        footer = "%nExample: wavesmith markers examples/markers --svg flame.svg")
final class MarkersCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURE)
    List<Path> paths;

    @Option(names = "--show", paramLabel = "TABLE", description = "Only regions, points, values or accesses.")
    @Nullable
    MarkerTable table;

    @Option(names = "--svg", paramLabel = "FILE", description = "Also write a flame graph.")
    @Nullable
    Path svg;

    @Option(
            names = "--folded",
            paramLabel = "FILE",
            description = "Also write its stacks; with -, only them, to stdout.")
    @Nullable
    Path folded;

    @Option(
            names = "--instructions",
            description = "Make those two of the traced instructions' latency, by source line.")
    boolean instructions;

    @Mixin
    TopOption top;

    @Mixin
    KernelOption kernel;

    @Mixin
    CaptureOptions captures;

    @Mixin
    TableOptions output;

    @Mixin
    ThreadOptions threads;

    MarkersCommand() {
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        if (instructions && svg == null && folded == null)
            throw new InputException("--instructions needs --svg or --folded");
        OptionalInt rows = top.rows();
        Capture capture = captures.open(paths, terminal);
        Regions regions = Regions.of(capture, kernel.filter(), threads.count());
        if (svg != null || folded != null) writeFlame(regions, capture, terminal);
        boolean reports = !OutputOptions.isStdout(output.file) || !(isDash(svg) || isDash(folded));
        if (reports) {
            output.write(
                    terminal,
                    capture.files(),
                    out -> MarkerReport.write(regions, Optional.ofNullable(table), rows, output.format, out));
        }
        if (!reports || output.format != Format.TEXT || output.file != null) warn(regions, terminal);
        if (table == MarkerTable.VALUES) MarkerReport.unlistedValues(regions).forEach(terminal::warn);
        return Exit.OK;
    }

    /** Says what is wrong with the markers and the capture, for output that does not say so itself. */
    static void warn(Regions regions, Terminal terminal) {
        regions.warnings().forEach(terminal::warn);
        CaptureOptions.warn(regions.health(), terminal);
    }

    private void writeFlame(Regions regions, Capture capture, Terminal terminal) {
        Flame flame = instructions ? Flame.ofInstructions(regions) : Flame.ofTime(regions);
        String heading = (instructions ? "Latency of the traced instructions" : "Cycles of the marked waves")
                + (regions.health().has(Fault.SYNTHETIC) ? " (synthetic capture)" : "");
        if (svg != null)
            OutputOptions.write(svg, terminal, capture.files(), out -> FlameGraph.write(flame, heading, out));
        if (folded != null) OutputOptions.write(folded, terminal, capture.files(), flame::writeFolded);
    }

    private static boolean isDash(@Nullable Path file) {
        return file != null && OutputOptions.isStdout(file);
    }
}
