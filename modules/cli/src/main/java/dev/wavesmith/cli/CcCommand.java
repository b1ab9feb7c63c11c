package dev.wavesmith.cli;

import dev.wavesmith.instrument.cc.CompilerWrapper;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cc",
        customSynopsis = "wavesmith cc [OPTIONS] -- COMPILER [ARGUMENT]...",
        description = "Run a clang or hipcc command with markers, or a profile, in its device code.",
        modelTransformer = CcCommand.CompilerTakesTheRest.class,
        footer = {MarkerFlags.VARIABLES, "%nExample: wavesmith cc --barriers -- hipcc -O3 -g gemm.hip -o gemm"})
final class CcCommand extends Subcommand {
    @Parameters(paramLabel = "COMPILER", arity = "1..*", description = "The compiler and its arguments.")
    List<String> command;

    @Option(names = "--profile", paramLabel = "FILE", description = "Optimize device code with this sample profile.")
    @Nullable
    Path profile;

    @Mixin
    MarkerFlags markers;

    @Mixin
    ThreadOptions threads;

    @Override
    int run(Terminal terminal) {
        return new CompilerWrapper(markers.read(terminal), Optional.ofNullable(profile), threads.count(), terminal)
                .run(command);
    }

    /** Lets the {@code --} be left out. */
    static final class CompilerTakesTheRest implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            spec.parser().stopAtPositional(true);
            return spec;
        }
    }
}
