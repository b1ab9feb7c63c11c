package dev.wavesmith.analysis.replay;

import dev.wavesmith.isa.Resources;
import java.util.Arrays;

/** For how long at least one wave was in a loop or a kernel: the time against which the use of a unit is measured. */
public final class Presence {
    private final Coverage[] open = new Coverage[Resources.SIMDS];
    private final long[] bySimd = new long[Resources.SIMDS];
    private long unitCycles;

    Presence() {}

    /** On the SIMDs with this number, summed over the traced units. */
    public long cycles(int simd) {
        return bySimd[simd];
    }

    /** Summed over all traced SIMDs. */
    public long simdCycles() {
        return Arrays.stream(bySimd).sum();
    }

    /** Summed over the traced compute units, each of which counts as long as its busiest SIMD. */
    public long unitCycles() {
        return unitCycles;
    }

    void add(int simd, long from, long to) {
        if (open[simd] == null) open[simd] = new Coverage();
        open[simd].add(from, to);
    }

    /** Ends one unit's stretch of time. */
    void settle() {
        long longest = 0;
        for (int simd = 0; simd < open.length; simd++) {
            long cycles = open[simd] == null ? 0 : open[simd].take();
            bySimd[simd] += cycles;
            longest = Math.max(longest, cycles);
        }
        unitCycles += longest;
    }

    void add(Presence other) {
        for (int simd = 0; simd < bySimd.length; simd++) bySimd[simd] += other.bySimd[simd];
        unitCycles += other.unitCycles;
    }
}
