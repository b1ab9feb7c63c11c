package dev.wavesmith.analysis.replay;

import java.util.Arrays;

/** The recent cycles in which one SIMD was at work, and those in which its vector ALU or matrix pipe was: two bits each. */
final class Timeline {
    private static final int PAGE_SHIFT = 12;
    private static final int PAGES = 1 << 11;
    private static final int WORDS = 1 << (PAGE_SHIFT - 6);
    private static final long NO_PAGE = Long.MIN_VALUE;
    private static final long[] EMPTY = new long[2 * WORDS];

    // The two words that stand for the same cycles.
    static final int WORK = 0;
    static final int VECTOR = 1;

    /** Older cycles are forgotten, and count as unused. */
    static final long MEMORY = (long) PAGES << PAGE_SHIFT;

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
        int slot = slot(from);
        if (numbers[slot] != from >> PAGE_SHIFT || (to - from) >>> 6 != 0 || from >= lastWordOfPage(from)) {
            markAny(from, to, vector);
            return;
        }
        long[] page = pages[slot];
        int index = index(from);
        long bits = (1L << (to - from)) - 1;
        long low = bits << from;
        long high = bits >>> 1 >>> ~from;
        page[index + WORK] |= low;
        page[index + VECTOR] |= low & vector;
        page[index + 2 + WORK] |= high;
        page[index + 2 + VECTOR] |= high & vector;
    }

    long[] page(long time) {
        return numbers[slot(time)] == time >> PAGE_SHIFT ? pages[slot(time)] : EMPTY;
    }

    /** The time at which the last word of a time's page begins. */
    static long lastWordOfPage(long time) {
        return (time | ((1 << PAGE_SHIFT) - 1)) - 63;
    }

    /** The 64 cycles from {@code time} on, which is not after {@link #lastWordOfPage}. */
    static long word(long[] page, long time, int kind) {
        int index = index(time) + kind;
        return (page[index] >>> time) | (page[(index + 2) & (2 * WORDS - 1)] << 1 << ~time);
    }

    /** The cycles of a span in which the SIMD did nothing. */
    long unused(long from, long to) {
        long used = 0;
        long vector = 0;
        long start = Math.max(from, to - MEMORY);
        while (start < to) {
            long end = Math.min(to, (start | 63) + 1);
            int slot = slot(start);
            long[] page = EMPTY;
            if (numbers[slot] == start >> PAGE_SHIFT) page = pages[slot];
            else end = Math.min(to, ((start >> PAGE_SHIFT) + 1) << PAGE_SHIFT);
            long bits = bits(start, end);
            used += Long.bitCount(page[index(start) + WORK] & bits);
            vector += Long.bitCount(page[index(start) + VECTOR] & bits);
            start = end;
        }
        vectorCycles = vector;
        return to - from - used;
    }

    private void markAny(long from, long to, long vector) {
        long start = Math.max(from, to - MEMORY);
        while (start < to) {
            long end = Math.min(to, (start | 63) + 1);
            long bits = bits(start, end);
            int slot = slot(start);
            if (numbers[slot] == start >> PAGE_SHIFT || open(slot, start >> PAGE_SHIFT)) {
                long[] page = pages[slot];
                page[index(start) + WORK] |= bits;
                page[index(start) + VECTOR] |= bits & vector;
            }
            start = end;
        }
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

    private static int slot(long time) {
        return (int) (time >> PAGE_SHIFT) & (PAGES - 1);
    }

    private static int index(long time) {
        return 2 * ((int) (time >> 6) & (WORDS - 1));
    }
}
