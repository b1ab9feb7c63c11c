package dev.wavesmith.cli;

import dev.wavesmith.analysis.hotspots.Grouping;
import dev.wavesmith.analysis.hotspots.HotspotReport;
import dev.wavesmith.analysis.hotspots.HotspotTables;
import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.regions.RegionHotspots;
import dev.wavesmith.analysis.regions.Regions;
import dev.wavesmith.base.Format;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "hotspots",
        description = "Shows where the traced waves' cycles went. With --format csv it writes rocprofv3's stats table.",
        footer = "%nExample: wavesmith hotspots examples/gemm --by line")
final class HotspotsCommand extends Subcommand {
    /** Each {@link Grouping}, and the marked regions, which depend on when an instruction ran. */
    enum By {
        INSTRUCTION,
        LINE,
        STACK,
        FUNCTION,
        CLASS,
        KERNEL,
        REGION
    }

    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURE)
    List<Path> paths;

    @Option(
            names = "--by",
            paramLabel = "GROUP",
            description = "instruction (the default), line, stack, function, class, kernel or region.")
    By by = By.INSTRUCTION;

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

    HotspotsCommand() {
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        OptionalInt rows = top.rows();
        Capture capture = captures.open(paths, terminal);
        if (by == By.REGION) writeRegions(capture, rows, terminal);
        else writeGroups(capture, Grouping.valueOf(by.name()), rows, terminal);
        return Exit.OK;
    }

    private void writeGroups(Capture capture, Grouping grouping, OptionalInt rows, Terminal terminal) {
        Hotspots hotspots = Hotspots.of(capture, kernel.filter(), threads.count());
        output.write(terminal, capture.files(), out -> {
            if (output.format == Format.TEXT) HotspotReport.write(hotspots, grouping, rows, out);
            else HotspotTables.write(hotspots, grouping, rows, output.format, out);
        });
        if (output.format != Format.TEXT || output.file != null) CaptureOptions.warn(hotspots.health(), terminal);
    }

    private void writeRegions(Capture capture, OptionalInt rows, Terminal terminal) {
        Regions regions = Regions.of(capture, kernel.filter(), threads.count());
        output.write(terminal, capture.files(), out -> RegionHotspots.write(regions, rows, output.format, out));
        if (output.format != Format.TEXT || output.file != null) MarkersCommand.warn(regions, terminal);
    }
}
