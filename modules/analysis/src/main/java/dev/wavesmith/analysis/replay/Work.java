package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.Sizes;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.timing.Unit;
import java.util.Collection;

/** What some instructions asked of the hardware, summed over all the times that they ran. */
public final class Work {
    private final long[] hits = new long[Unit.ALL.size()];
    private final long[] busy = new long[Unit.ALL.size()];
    private final long[] bytes = new long[Unit.ALL.size()];
    private final long[] matrixBySimd = new long[Resources.SIMDS];
    private long instructions;
    private long multiplyAdds;
    private long barriers;

    private Work() {}

    public static Work of(Collection<Executed> executed) {
        Work work = new Work();
        for (Executed each : executed) {
            work.instructions += each.hits();
            Step step = each.step();
            if (step != null) work.add(each, step);
        }
        return work;
    }

    public long instructions() {
        return instructions;
    }

    public long instructions(Unit unit) {
        return hits[unit.ordinal()];
    }

    /** Of matrix instructions. */
    public long multiplyAdds() {
        return multiplyAdds;
    }

    /** Through the LDS or the vector memory pipe, if all lanes were active. */
    public long bytes(Unit unit) {
        return bytes[unit.ordinal()];
    }

    public long barriers() {
        return barriers;
    }

    /** The cycles for which a unit was needed, by the target's tables. */
    public long busy(Unit unit) {
        return busy[unit.ordinal()];
    }

    /** The share of a time for which a unit was needed. For the matrix pipe this is the matrix efficiency. */
    public double use(Unit unit, Presence time) {
        return share(busy(unit), unit.isShared() ? time.unitCycles() : time.simdCycles());
    }

    /** The matrix efficiency of the SIMDs with this number. */
    public double matrixUse(int simd, Presence time) {
        return share(matrixBySimd[simd], time.cycles(simd));
    }

    private static double share(long part, long whole) {
        // The last instructions of a loop may still be queued when the wave has left it.
        return whole == 0 ? 0 : Math.min(1, (double) part / whole);
    }

    private void add(Executed executed, Step step) {
        long count = executed.hits();
        int unit = Unit.of(step.kind()).ordinal();
        hits[unit] += count;
        busy[unit] += count * step.cost().busy();
        bytes[unit] += count * Sizes.bytes(step);
        multiplyAdds += count * Sizes.multiplyAdds(step);
        if (step.kind() == Kind.BARRIER && !step.line().mnemonic().startsWith("s_barrier_signal")) barriers += count;
        for (int simd = 0; simd < matrixBySimd.length; simd++)
            matrixBySimd[simd] += executed.matrixHits(simd) * step.cost().window();
    }
}
