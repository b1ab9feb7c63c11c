package dev.wavesmith.cli;

import dev.wavesmith.base.Glob;
import picocli.CommandLine.Mixin;

/** How a file of kernels is read, and which of them count. */
final class KernelFileOptions extends AssemblerOptions {
    /** Describes the argument that names a kernel. */
    static final String KERNEL =
            "Assembly, a code object, an offload bundle, a HIP program or a library. FILE#N is a file's Nth code object.";

    @Mixin
    KernelOption kernel;

    Glob names() {
        return kernel.glob();
    }
}
