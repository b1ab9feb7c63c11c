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
import java.util.OptionalInt;

final class MarkersCommand extends Subcommand {
    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final Argument<MarkerTable> table = arguments.option(
            "--table",
            Value.choice("NAME", MarkerTable.values()),
            "Only this table: regions, points, values or accesses.");
    private final Argument<Path> svg = arguments.option("--svg", Value.path("FILE"), "Also write a flame graph.");
    private final Argument<Path> folded =
            arguments.option("--folded", Value.path("FILE"), "Also write its stacks; with -, only them, to stdout.");
    private final Argument<?> instructions =
            arguments.flag("--instructions", "Make those two of the traced instructions' latency, by source line.");
    private final TopOption top = new TopOption(arguments);
    private final KernelOption kernel = new KernelOption(arguments);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    MarkersCommand() {
        super(
                "markers",
                "Shows the cycles in each marked region, the values of data markers, and how well traced accesses"
                        + " use cache lines and LDS banks.",
                "examples/markers --svg flame.svg");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        boolean hasFlame = svg.isGiven() || folded.isGiven();
        if (instructions.isGiven() && !hasFlame) throw new InputException("--instructions needs --svg or --folded");
        OptionalInt rows = top.rows();
        Capture capture = captures.open(paths.all(), terminal);
        Regions regions = Regions.of(capture, kernel.filter(), threads.count());
        if (hasFlame) writeFlame(regions, capture, terminal);
        boolean reports = !output.isStdout() || !(isDash(svg) || isDash(folded));
        if (reports) {
            output.write(
                    terminal,
                    capture.files(),
                    out -> MarkerReport.write(regions, table.find(), rows, output.format(), out));
        }
        if (!reports || output.format() != Format.TEXT || output.file.isGiven()) warn(regions, terminal);
        if (table.all().contains(MarkerTable.VALUES))
            MarkerReport.unlistedValues(regions).forEach(terminal::warn);
        return Exit.OK;
    }

    /** Says what is wrong with the markers and the capture, for output that does not say so itself. */
    static void warn(Regions regions, Terminal terminal) {
        regions.warnings().forEach(terminal::warn);
        CaptureOptions.warn(regions.health(), terminal);
    }

    private void writeFlame(Regions regions, Capture capture, Terminal terminal) {
        Flame flame = instructions.isGiven() ? Flame.ofInstructions(regions) : Flame.ofTime(regions);
        String heading = (instructions.isGiven() ? "Latency of the traced instructions" : "Cycles of the marked waves")
                + (regions.health().has(Fault.SYNTHETIC) ? " (synthetic capture)" : "");
        if (svg.isGiven())
            OutputOptions.write(svg.get(), terminal, capture.files(), out -> FlameGraph.write(flame, heading, out));
        if (folded.isGiven()) OutputOptions.write(folded.get(), terminal, capture.files(), flame::writeFolded);
    }

    private static boolean isDash(Argument<Path> file) {
        return file.isGiven() && file.get().equals(OutputOptions.STDOUT);
    }
}
