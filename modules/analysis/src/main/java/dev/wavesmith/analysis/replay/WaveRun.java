package dev.wavesmith.analysis.replay;

/**
 * One wave's life.
 *
 * @param number as {@code dump waves} counts the waves of a trace
 * @param barriers those at which it met other traced waves, and the last to come is known
 * @param barriersLast those at which it came last
 * @param heldUp the cycles that other waves spent waiting for it there
 */
public record WaveRun(
        long dispatch,
        int engine,
        long number,
        int simd,
        int slot,
        long begin,
        long cycles,
        Causes causes,
        long barriers,
        long barriersLast,
        long heldUp) {
    private static final int FEWEST_BARRIERS = 3;

    /** A wave's cycles by cause. */
    public static final class Causes {
        private final long[] cycles;

        /** Issuing is what the other causes leave of the wave's life. */
        Causes(long[] counted, long life) {
            cycles = counted;
            long rest = life;
            for (long each : counted) rest -= each;
            cycles[Cause.ISSUING.ordinal()] += rest;
        }

        public long of(Cause cause) {
            return cycles[cause.ordinal()];
        }
    }

    /** Whether it came last at three barriers in four, which chance does not explain. */
    public boolean isHabituallyLate() {
        return barriers >= FEWEST_BARRIERS && 4 * barriersLast >= 3 * barriers;
    }

    @Override
    public String toString() {
        return "wave " + number + " (dispatch " + dispatch + ", engine " + engine + ", SIMD " + simd + ", slot " + slot
                + ")";
    }
}
