package dev.wavesmith.cli;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.pgo.TraceProfile;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import java.nio.file.Path;

final class PgoCommand extends Subcommand {
    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final KernelOption kernel = new KernelOption(arguments);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final OutputOptions output = new OutputOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    PgoCommand() {
        super(
                "pgo",
                "Writes the execution counts of captures as an LLVM sample profile, for `wavesmith cc --profile`.",
                "examples/gemm -o gemm.prof");
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        Capture capture = captures.open(paths.all(), terminal);
        Hotspots hotspots = Hotspots.of(capture, kernel.filter(), threads.count());
        TraceProfile profile = TraceProfile.of(hotspots);
        output.write(terminal, capture.files(), profile::writeTo);
        CaptureOptions.warn(hotspots.health(), terminal);
        profile.caveats().forEach(terminal::warn);
        return Exit.OK;
    }
}
