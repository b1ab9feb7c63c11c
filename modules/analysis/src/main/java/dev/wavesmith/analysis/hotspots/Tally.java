package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.Arrays;

/** The running costs of one kernel's sites. */
public final class Tally {
    private static final int HITS = 0;
    private static final int LATENCY = 1;
    private static final int STALL = 2;
    private static final int IDLE = 3;
    private static final int SUMS = 4;

    private final TracedKernel kernel;
    private long[] sums = new long[0];

    long waves;
    /** The lowest id that the kernel's code object had, or 0 if the traces give none. */
    long codeObject;

    /** The part of the messages without an address that ended a wave. */
    Cost unresolvedDrain = Cost.NONE;

    public Tally(TracedKernel kernel) {
        this.kernel = kernel;
    }

    /** Adds a part of a wave that has been busy until {@code busyUntil}, and returns that time after the part. */
    public long add(Records records, long busyUntil) {
        long[] to = roomFor(kernel.siteLimit());
        long until = busyUntil;
        for (int i = 0, size = records.size(); i < size; i++) {
            int at = SUMS * records.site(i);
            long time = records.time(i);
            int duration = records.duration(i);
            to[at + HITS]++;
            to[at + LATENCY] += duration;
            to[at + STALL] += records.stall(i);
            to[at + IDLE] += Math.max(time - until, 0);
            until = Math.max(until, time + duration);
        }
        return until;
    }

    void add(Tally other) {
        long[] to = roomFor(other.sites());
        for (int i = 0; i < other.sums.length; i++) to[i] += other.sums[i];
        waves += other.waves;
        sawCodeObject(other.codeObject);
        unresolvedDrain = unresolvedDrain.plus(other.unresolvedDrain);
    }

    void sawCodeObject(long id) {
        if (id != 0 && (codeObject == 0 || id < codeObject)) codeObject = id;
    }

    public int sites() {
        return sums.length / SUMS;
    }

    public Cost cost(int site) {
        int at = SUMS * site;
        return new Cost(sums[at + HITS], sums[at + LATENCY], sums[at + STALL], sums[at + IDLE]);
    }

    private long[] roomFor(int sites) {
        if (sites > sites()) sums = Arrays.copyOf(sums, SUMS * Math.max(sites, 2 * sites()));
        return sums;
    }
}
