package dev.wavesmith.analysis.regions;

import dev.wavesmith.markers.ClockLayout;

/**
 * Undoes the time that one SIMD's markers waited on their way into the trace. A packed clock says when a marker was
 * issued, but on a clock with an unknown origin. The marker that was quickest is taken to have had no delay, so a first
 * reading must see them all.
 */
final class TraceDelay {
    private final ClockLayout clock;
    private boolean sampled;
    /** Some tools write decoded folders with the clocks already undone and removed. */
    private boolean sawClock;

    private boolean settled;
    private long origin;
    private long least;

    TraceDelay(ClockLayout clock) {
        this.clock = clock;
    }

    /** The time at which a marker was issued; during the first reading, the time of its record. */
    long issueTime(long time, int word) {
        long lag = time - clock.sampledCycles(word);
        if (settled) return sawClock ? time - Math.max(0, clock.wrap(lag - origin) - least - clock.slack()) : time;
        if (!sampled) origin = lag;
        sampled = true;
        sawClock |= clock.sampledCycles(word) != 0;
        least = Math.min(least, clock.wrap(lag - origin));
        return time;
    }

    /** Ends the first reading, and says whether a second would differ. */
    boolean settle() {
        settled = true;
        return sawClock;
    }
}
