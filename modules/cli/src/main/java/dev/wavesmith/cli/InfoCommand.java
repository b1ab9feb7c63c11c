package dev.wavesmith.cli;

import dev.wavesmith.analysis.info.CaptureInfo;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "info",
        description =
                "Lists a capture's dispatches, engines and tokens, and says what is wrong with it. It exits with 1 if anything is.",
        footer = "%nExample: wavesmith info examples/gemm")
final class InfoCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "CAPTURE", description = CaptureOptions.CAPTURE)
    List<Path> paths;

    @Mixin
    CaptureOptions captures;

    @Mixin
    TableOptions output;

    @Mixin
    ThreadOptions threads;

    InfoCommand() {
        LibLlvm.preload();
    }

    @Override
    int run(Terminal terminal) {
        Capture capture = captures.open(paths, terminal);
        CaptureInfo info = new CaptureInfo(capture, threads.count());
        output.write(terminal, capture.files(), out -> info.write(output.format, out));
        return info.health().isGood() ? Exit.OK : Exit.FINDING;
    }
}
