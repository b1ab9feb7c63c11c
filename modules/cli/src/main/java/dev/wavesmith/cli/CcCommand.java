package dev.wavesmith.cli;

import dev.wavesmith.instrument.cc.CompilerWrapper;
import java.nio.file.Path;

final class CcCommand extends Subcommand {
    private final Argument<String> command = arguments.command("COMPILER", "The compiler and its arguments.");
    private final Argument<Path> profile =
            arguments.option("--profile", Value.path("FILE"), "Optimize device code with this sample profile.");
    private final MarkerFlags markers = new MarkerFlags(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    CcCommand() {
        super(
                "cc",
                "Runs a clang or hipcc command with markers, or a profile, in its device code. "
                        + MarkerFlags.VARIABLES,
                "--barriers -- hipcc -O3 -g gemm.hip -o gemm");
    }

    @Override
    int run(Terminal terminal) {
        return new CompilerWrapper(markers.read(terminal), profile.find(), threads.count(), terminal)
                .run(command.all());
    }
}
