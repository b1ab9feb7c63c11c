package dev.wavesmith.analysis.replay;

import java.util.Arrays;

/** Measures the union of spans that arrive nearly in order. */
final class Coverage {
    private static final int MOST_SPANS = 1 << 15;

    // A union depends only on the sorted starts and the sorted ends, so the two need not stay paired.
    private long[] starts = new long[4];
    private long[] ends = new long[4];
    private int size;

    /** The cycles before {@link #settledUntil}, whose spans are no longer kept. */
    private long settled;

    private long settledUntil = Long.MIN_VALUE;

    void add(long from, long to) {
        long start = Math.max(from, settledUntil);
        if (start >= to) return;
        starts[size] = start;
        ends[size++] = to;
        if (size < starts.length) return;
        merge();
        if (size > MOST_SPANS / 2) settle(size - MOST_SPANS / 2);
        if (2 * size > starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
            ends = Arrays.copyOf(ends, starts.length);
        }
    }

    /** Returns the cycles covered, and starts anew. */
    long take() {
        merge();
        if (size > 0) settle(size);
        long cycles = settled;
        settled = 0;
        settledUntil = Long.MIN_VALUE;
        return cycles;
    }

    private void merge() {
        Arrays.sort(starts, 0, size);
        Arrays.sort(ends, 0, size);
        int merged = 0;
        for (int i = 0; i < size; i++) {
            if (merged == 0 || starts[i] > ends[merged - 1]) starts[merged++] = starts[i];
            ends[merged - 1] = ends[i];
        }
        size = merged;
    }

    private void settle(int count) {
        for (int i = 0; i < count; i++) settled += ends[i] - starts[i];
        settledUntil = ends[count - 1];
        size -= count;
        System.arraycopy(starts, count, starts, 0, size);
        System.arraycopy(ends, count, ends, 0, size);
    }
}
