package dev.wavesmith.cli;

import dev.wavesmith.base.Glob;

/** How a file of kernels is read, and which of them count. */
final class KernelFileOptions extends AssemblerOptions {
    /** Describes the argument that names a kernel. */
    static final String KERNEL =
            "Assembly, a code object, an offload bundle, a HIP program or a library. FILE#N is a file's Nth code object.";

    private final KernelOption kernel;

    KernelFileOptions(Arguments arguments) {
        super(arguments);
        kernel = new KernelOption(arguments);
    }

    Glob names() {
        return kernel.glob();
    }
}
