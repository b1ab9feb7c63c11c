package dev.wavesmith.analysis.replay;

import java.util.Arrays;

/** The recent cycles in which one SIMD was at work, and those in which its vector ALU or matrix pipe was: two bits each. */
final class Timeline {
    private static final int PAGE_SHIFT = 12;
    private static final int PAGES = 1 << 11;
    private static final int WORDS = 1 << (PAGE_SHIFT - 6);
    private static final long NO_PAGE = Long.MIN_VALUE;
    private static final long[] EMPTY = new long[2 * WORDS];

    /** Older cycles are forgotten, and count as unused. */
    static final long MEMORY = (long) PAGES << PAGE_SHIFT;

    /** Each page alternates words of any work and words of vector work. */
    private final long[][] pages = new long[PAGES][];

    private final long[] numbers = new long[PAGES];

    /** What the last {@link #unused} found besides. */
    long vectorCycles;

    Timeline() {
        clear();
    }

    void clear() {
        Arrays.fill(numbers, NO_PAGE);
    }

    /** {@code vector} is all ones for work of the vector ALU or the matrix pipe, and 0 for other work. */
    void mark(long from, long to, long vector) {
        long start = Math.max(from, to - MEMORY);
        while (start < to) {
            long end = Math.min(to, (start | 63) + 1);
            long bits = bits(start, end);
            int slot = (int) (start >> PAGE_SHIFT) & (PAGES - 1);
            if (numbers[slot] == start >> PAGE_SHIFT || open(slot, start >> PAGE_SHIFT)) {
                long[] page = pages[slot];
                page[index(start)] |= bits;
                page[index(start) + 1] |= bits & vector;
            }
            start = end;
        }
    }

    /** The cycles of a span in which the SIMD did nothing. */
    long unused(long from, long to) {
        long used = 0;
        long vector = 0;
        long start = Math.max(from, to - MEMORY);
        while (start < to) {
            long end = Math.min(to, (start | 63) + 1);
            int slot = (int) (start >> PAGE_SHIFT) & (PAGES - 1);
            long[] page = EMPTY;
            if (numbers[slot] == start >> PAGE_SHIFT) page = pages[slot];
            else end = Math.min(to, ((start >> PAGE_SHIFT) + 1) << PAGE_SHIFT);
            long bits = bits(start, end);
            used += Long.bitCount(page[index(start)] & bits);
            vector += Long.bitCount(page[index(start) + 1] & bits);
            start = end;
        }
        vectorCycles = vector;
        return to - from - used;
    }

    /** A page never gives way to an older one. */
    private boolean open(int slot, long number) {
        if (number < numbers[slot]) return false;
        if (pages[slot] == null) pages[slot] = new long[2 * WORDS];
        else Arrays.fill(pages[slot], 0);
        numbers[slot] = number;
        return true;
    }

    private static long bits(long start, long end) {
        return -1L << start & -1L >>> -end;
    }

    private static int index(long time) {
        return 2 * ((int) (time >> 6) & (WORDS - 1));
    }
}
