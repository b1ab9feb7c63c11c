package dev.wavesmith.analysis.replay;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * Cycles by cause, summed over waves. A cycle in which a wave did not issue is exposed if its SIMD did nothing else
 * either, and hidden if another wave issued or the matrix pipe was at work.
 */
public final class Cycles {
    /** For each cause its cycles, then the exposed ones among them. */
    private final long[] cells = new long[2 * Cause.ALL.size()];

    Cycles() {}

    public static Cycles of(Collection<Executed> instructions) {
        Cycles sum = new Cycles();
        for (Executed instruction : instructions) sum.add(instruction.cycles());
        return sum;
    }

    public long total(Cause cause) {
        return cells[2 * cause.ordinal()];
    }

    public long exposed(Cause cause) {
        return cells[2 * cause.ordinal() + 1];
    }

    public long hidden(Cause cause) {
        return cause == Cause.ISSUING ? 0 : total(cause) - exposed(cause);
    }

    public long total() {
        return sumFrom(0);
    }

    public long exposed() {
        return sumFrom(1);
    }

    public long hidden() {
        return total() - exposed() - total(Cause.ISSUING);
    }

    /** The causes that have cycles, the most exposed first. */
    public List<Cause> ranked() {
        return Cause.ALL.stream()
                .filter(cause -> total(cause) > 0)
                .sorted(Comparator.comparingLong((Cause cause) -> -exposed(cause))
                        .thenComparingLong(cause -> -total(cause)))
                .toList();
    }

    void add(Cause cause, long cycles, long exposed) {
        cells[2 * cause.ordinal()] += cycles;
        cells[2 * cause.ordinal() + 1] += exposed;
    }

    void add(Cycles other) {
        for (int i = 0; i < cells.length; i++) cells[i] += other.cells[i];
    }

    private long sumFrom(int first) {
        long sum = 0;
        for (int i = first; i < cells.length; i += 2) sum += cells[i];
        return sum;
    }
}
