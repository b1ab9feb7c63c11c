package dev.wavesmith.cli;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.pgo.TraceProfile;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "pgo",
        description =
                "Writes the execution counts of captures as an LLVM sample profile, for `wavesmith cc --profile`.",
        footer = "%nExample: wavesmith pgo examples/gemm -o gemm.prof")
final class PgoCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURE)
    List<Path> paths;

    @Mixin
    KernelOption kernel;

    @Mixin
    CaptureOptions captures;

    @Mixin
    OutputOptions output;

    @Mixin
    ThreadOptions threads;

    PgoCommand() {
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        Capture capture = captures.open(paths, terminal);
        Hotspots hotspots = Hotspots.of(capture, kernel.filter(), threads.count());
        TraceProfile profile = TraceProfile.of(hotspots);
        output.write(terminal, capture.files(), profile::writeTo);
        CaptureOptions.warn(hotspots.health(), terminal);
        profile.caveats().forEach(terminal::warn);
        return Exit.OK;
    }
}
