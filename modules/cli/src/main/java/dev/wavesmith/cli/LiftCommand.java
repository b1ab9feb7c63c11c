package dev.wavesmith.cli;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.asm.lift.Fidelity;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.base.Glob;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.isa.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "lift",
        description = "Print a code object as assembly that assembles to the same code, descriptors and metadata.",
        footer = "%nExample:%n  wavesmith lift libkernels.so --arch gfx942 --kernel 'gemm*' -o gemm.s")
final class LiftCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            description = "A code object, offload bundle, HIP program or library. FILE#N is its Nth code object.")
    Path file;

    @Option(names = "--arch", paramLabel = "TARGET", description = "Take the code object for this target.")
    @Nullable
    String arch;

    @Option(names = "--kernel", paramLabel = "GLOB", description = "Only the kernels with such a name.")
    String kernel = "*";

    @Option(
            names = "--readable",
            description = "Write text instead of .long words where only bits that have no effect would change.")
    boolean readable;

    @Mixin
    OutputOptions output;

    @Override
    int run(Terminal terminal) {
        Target target = arch == null ? null : Target.named(arch);
        ReadOptions options = new ReadOptions(target, List.of(), Map.of(), false, terminal);
        Glob kernels = new Glob(kernel);
        CodeObject code = KernelFiles.onlyCodeObject(file, options, kernels);
        Fidelity fidelity = readable ? Fidelity.MEANING : Fidelity.BYTES;
        output.write(
                terminal, List.of(KernelFiles.container(file)), out -> KernelFiles.lift(code, fidelity, kernels, out));
        return Exit.OK;
    }
}
