package dev.wavesmith.cli;

import dev.wavesmith.asm.lift.Fidelity;
import dev.wavesmith.asm.lift.KernelFiles;
import dev.wavesmith.codeobject.CodeObject;
import java.nio.file.Path;
import java.util.List;

final class LiftCommand extends Subcommand {
    private final Argument<Path> input = arguments.operand(
            Value.path("FILE"),
            "A code object, offload bundle, HIP program or library. FILE#N is its Nth code object.");
    private final KernelFileOptions kernels = new KernelFileOptions(arguments);
    private final Argument<?> readable = arguments.flag(
            "--readable", "Write text instead of .long words where only bits that have no effect would change.");
    private final OutputOptions output = new OutputOptions(arguments);

    LiftCommand() {
        super(
                "lift",
                "Prints a code object as assembly that assembles to the same code, descriptors and metadata.",
                "libkernels.so --arch gfx942 --kernel 'gemm*' -o gemm.s");
    }

    @Override
    int run(Terminal terminal) {
        Path file = input.get();
        CodeObject code = KernelFiles.onlyCodeObject(file, kernels.reading(terminal), kernels.names());
        Fidelity fidelity = readable.isGiven() ? Fidelity.MEANING : Fidelity.BYTES;
        output.write(
                terminal,
                List.of(KernelFiles.container(file)),
                out -> KernelFiles.lift(code, fidelity, kernels.names(), out));
        return Exit.OK;
    }
}
