package dev.wavesmith.cli;

import dev.wavesmith.asm.lift.Fidelity;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.codeobject.CodeObject;
import java.nio.file.Path;
import java.util.List;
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

    @Mixin
    KernelFileOptions kernels;

    @Option(
            names = "--readable",
            description = "Write text instead of .long words where only bits that have no effect would change.")
    boolean readable;

    @Mixin
    OutputOptions output;

    @Override
    int run(Terminal terminal) {
        CodeObject code = KernelFiles.onlyCodeObject(file, kernels.reading(terminal), kernels.names());
        Fidelity fidelity = readable ? Fidelity.MEANING : Fidelity.BYTES;
        output.write(
                terminal,
                List.of(KernelFiles.container(file)),
                out -> KernelFiles.lift(code, fidelity, kernels.names(), out));
        return Exit.OK;
    }
}
