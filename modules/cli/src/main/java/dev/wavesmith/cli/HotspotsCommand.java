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
import java.util.OptionalInt;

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

    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final Argument<By> by = arguments.option(
            "--by",
            Value.choice("GROUP", By.values()),
            "instruction (the default), line, stack, function, class, kernel or region.");
    private final TopOption top = new TopOption(arguments);
    private final KernelOption kernel = new KernelOption(arguments);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    HotspotsCommand() {
        super(
                "hotspots",
                "Shows where the traced waves' cycles went. With --format csv it writes rocprofv3's stats table.",
                "examples/gemm --by line");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        OptionalInt rows = top.rows();
        Capture capture = captures.open(paths.all(), terminal);
        By group = by.orElse(By.INSTRUCTION);
        if (group == By.REGION) writeRegions(capture, rows, terminal);
        else writeGroups(capture, Grouping.valueOf(group.name()), rows, terminal);
        return Exit.OK;
    }

    private void writeGroups(Capture capture, Grouping grouping, OptionalInt rows, Terminal terminal) {
        Hotspots hotspots = Hotspots.of(capture, kernel.filter(), threads.count());
        output.write(terminal, capture.files(), out -> {
            if (output.format() == Format.TEXT) HotspotReport.write(hotspots, grouping, rows, out);
            else HotspotTables.write(hotspots, grouping, rows, output.format(), out);
        });
        if (output.format() != Format.TEXT || output.file.isGiven()) CaptureOptions.warn(hotspots.health(), terminal);
    }

    private void writeRegions(Capture capture, OptionalInt rows, Terminal terminal) {
        Regions regions = Regions.of(capture, kernel.filter(), threads.count());
        output.write(terminal, capture.files(), out -> RegionHotspots.write(regions, rows, output.format(), out));
        if (output.format() != Format.TEXT || output.file.isGiven()) MarkersCommand.warn(regions, terminal);
    }
}
