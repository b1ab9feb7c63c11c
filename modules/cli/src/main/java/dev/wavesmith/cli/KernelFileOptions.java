package dev.wavesmith.cli;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.base.Glob;
import dev.wavesmith.isa.Target;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which kernels of a file count. */
final class KernelFileOptions {
    /** Describes the argument that names a kernel. */
    static final String KERNEL =
            "Assembly, a code object, an offload bundle, a HIP program or a library. FILE#N is a file's Nth code object.";

    @Option(
            names = "--arch",
            paramLabel = "TARGET",
            description = "The target of a kernel that names none, or the one to take from a file that has several.")
    @Nullable
    String arch;

    @Mixin
    KernelOption kernel;

    ReadOptions reading(Terminal terminal) {
        return new ReadOptions(arch == null ? null : Target.named(arch), List.of(), Map.of(), false, terminal);
    }

    Glob names() {
        return kernel.glob();
    }
}
