package dev.wavesmith.analysis.replay;

import java.util.Arrays;

/** The traced waves that one barrier let go together. A trace names no work-groups, so the time is what unites them. */
final class Meeting {
    /** A release later than this after the last traced wave's arrival was held up by a wave that the trace lacks. */
    private static final int LONGEST_RELEASE = 64;

    private static final int CELLS = 3;

    final KernelTally kernel;
    final long release;

    /** For each wave when its waiting began and ended, and the site of its barrier. */
    private long[] waits = new long[4 * CELLS];

    private int cells;
    private long firstArrival = Long.MAX_VALUE;
    private long lastArrival = Long.MIN_VALUE;
    private long lastWave;

    Meeting(KernelTally kernel, long release) {
        this.kernel = kernel;
        this.release = release;
    }

    void join(long wave, int barrierSite, long arrival, long end) {
        if (cells == waits.length) waits = Arrays.copyOf(waits, 2 * cells);
        waits[cells++] = arrival;
        waits[cells++] = end;
        waits[cells++] = barrierSite;
        firstArrival = Math.min(firstArrival, arrival);
        if (arrival > lastArrival || (arrival == lastArrival && wave > lastWave)) {
            lastArrival = arrival;
            lastWave = wave;
        }
    }

    /** Whether the wave that came last is among the traced ones. */
    boolean isWhole() {
        return release - lastArrival <= LONGEST_RELEASE;
    }

    boolean hasCompany() {
        return cells > CELLS;
    }

    boolean waitedFor(long wave) {
        return lastWave == wave && isWhole() && hasCompany();
    }

    long firstArrival() {
        return firstArrival;
    }

    /** Charges to a span of the last wave the cycles that the others waited meanwhile, and returns their sum. */
    long hold(SiteTally at, Cause cause, long from, long to) {
        long until = Math.min(to, lastArrival);
        long held = 0;
        for (int i = 0; i < cells; i += CELLS) {
            long cycles = Math.min(until, waits[i + 1]) - Math.max(from, waits[i]);
            if (cycles <= 0) continue;
            at.holdOf((int) waits[i + 2]).cycles[cause.ordinal()] += cycles;
            held += cycles;
        }
        return held;
    }
}
