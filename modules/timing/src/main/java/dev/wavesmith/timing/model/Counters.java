package dev.wavesmith.timing.model;

import dev.wavesmith.isa.waits.Counter;

/** When the latest operations on each of a wave's wait counters finish. They are taken to finish in order. */
final class Counters {
    /** More than any counter holds. */
    static final int DEPTH = 64;

    private final long[] finishes = new long[Counter.ALL.size() * DEPTH];
    private final Limit[] causes = new Limit[finishes.length];
    private final int[] raised = new int[Counter.ALL.size()];

    /** Adds an operation, and returns when it finishes. */
    long raise(int counter, long finish, Limit cause) {
        long inOrder = Math.max(finish, fallsTo(counter, 0));
        raised[counter]++;
        finishes[slot(counter, 0)] = inOrder;
        causes[slot(counter, 0)] = cause;
        return inOrder;
    }

    /** How many operations it has had in all. */
    int raised(int counter) {
        return raised[counter];
    }

    /** When the counter is at most {@code limit}. */
    long fallsTo(int counter, int limit) {
        return limit >= DEPTH ? 0 : finishes[slot(counter, limit)];
    }

    /** When every counter is 0. */
    long allFallAt() {
        long time = 0;
        for (int counter = 0; counter < raised.length; counter++) time = Math.max(time, fallsTo(counter, 0));
        return time;
    }

    /** What the operation that {@link #fallsTo} waits for is, if there is one. */
    Limit cause(int counter, int limit) {
        return causes[slot(counter, limit)];
    }

    private int slot(int counter, int younger) {
        return counter * DEPTH + (raised[counter] - younger & DEPTH - 1);
    }
}
