package dev.wavesmith.timing.predict;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.lift.AssemblyUsage;
import dev.wavesmith.codeobject.KernelUsage;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.model.Launch;

/** How a file's kernels are taken to be launched when no trace shows it. */
public final class Launches {
    private final AssemblyUsage usage;

    public Launches(Assembly assembly) {
        usage = new AssemblyUsage(assembly);
    }

    /** Code without a descriptor does not say what it takes, and runs alone. */
    public Launch of(Kernel kernel) {
        return kernel.descriptor().isEmpty() ? Launch.of(1, 1) : of(usage.of(kernel));
    }

    /** As many waves as fit. */
    public static Launch of(KernelUsage usage) {
        int groupWaves = Math.ceilDiv(usage.workgroupSize(), usage.waveSize() * Resources.SIMDS);
        return Launch.of(usage.occupancy().wavesPerSimd(), groupWaves);
    }
}
