package dev.wavesmith.analysis.replay;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.KernelSymbol;
import dev.wavesmith.codeobject.KernelUsage;
import dev.wavesmith.codeobject.Occupancy;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.sqtt.Event;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How many of a kernel's waves shared a SIMD, and how many could have.
 *
 * @param mean over the time in which a traced SIMD held any
 * @param limit null if the code object has no descriptor for the kernel
 */
public record Residency(
        double mean, Launches launches, @Nullable Limit limit) {
    /** RDNA's launch registers count LDS in these units, whatever the unit of allocation is. */
    private static final int RDNA_LDS_BLOCK = 512;

    /** What the kernel takes at its first traced launch. {@code ldsBytes} includes what that launch added. */
    public record Limit(KernelUsage usage, int workgroupSize, long ldsBytes, Occupancy occupancy) {}

    static Residency of(TracedKernel kernel, KernelTally tally, List<DispatchRun> dispatches) {
        Launches launches = Launches.NONE;
        for (DispatchRun dispatch : dispatches) launches = launches.plus(dispatch.launches());
        double mean = (double) tally.waves.cycles() / Math.max(tally.presence.simdCycles(), 1);
        return new Residency(mean, launches, limit(kernel, dispatches.getFirst().settings()));
    }

    /** Whether some SIMD held as many waves as the kernel's resources allow. */
    public boolean isAtLimit() {
        return limit != null && launches.mostPerSimd() >= limit.occupancy.wavesPerSimd();
    }

    private static @Nullable Limit limit(TracedKernel kernel, Event.@Nullable Dispatch launch) {
        Optional<CodeObject> object = Code.of(kernel).flatMap(Code::codeObject);
        Optional<KernelSymbol> symbol = object.flatMap(code -> code.kernelAt(kernel.entry()));
        if (symbol.isEmpty()) return null;
        KernelUsage usage = KernelUsage.of(object.get(), symbol.get());
        int lanes = launch == null ? 0 : launch.x() * launch.y() * launch.z();
        long launched = launch == null ? 0 : (long) launch.ldsBlocks() * ldsBlock(usage.target());
        // A launch that adds nothing still rounds up.
        long ldsBytes = launched - usage.ldsBytes() < ldsBlock(usage.target()) ? usage.ldsBytes() : launched;
        int size = lanes > 0 ? lanes : usage.workgroupSize();
        return new Limit(usage, size, ldsBytes, Occupancy.of(usage, size, ldsBytes));
    }

    private static int ldsBlock(Target target) {
        boolean isRdna = target.generation() != Generation.GFX9 && target.generation() != Generation.GFX1250;
        return isRdna ? RDNA_LDS_BLOCK : target.resources().ldsGranule();
    }
}
