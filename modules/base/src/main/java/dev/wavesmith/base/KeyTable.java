package dev.wavesmith.base;

import java.util.Arrays;

/**
 * Rows of numbers, found by a key of up to four {@code long}s and numbered in the order in which they were added. A
 * row costs no object, so there may be many millions. Threads may share a table that no longer changes.
 */
public final class KeyTable {
    private static final int KEY = 4;
    private static final int PAGE_BITS = 8;
    private static final int PAGE_ROWS = 1 << PAGE_BITS;
    private static final int NEIGHBOUR_BITS = 4;
    /** Odd, so that it reaches every slot, and longer than a run of neighbours. */
    private static final int PROBE_STEP = (1 << NEIGHBOUR_BITS) + 1;

    private static final long GOLDEN = 0x9E37_79B9_7F4A_7C15L;

    private final int width;
    private long[][] pages = new long[1][];
    /** A row's number plus 1, or 0 where there is none. */
    private int[] slots = new int[32];

    private int size;

    /** A table whose rows have {@code cells} numbers beside the key, which start as 0. */
    public KeyTable(int cells) {
        this.width = KEY + cells;
    }

    /** Packs two 32-bit numbers into one part of a key. */
    public static long pair(long high, long low) {
        return high << Integer.SIZE | low;
    }

    public int size() {
        return size;
    }

    /** The row with this key, or -1. Lookups are quickest if {@code a} is the part that counts up. */
    public int find(long a, long b, long c, long d) {
        return slots[slot(a, b, c, d)] - 1;
    }

    /** Finds the rows of {@code count} keys that share {@code c} and {@code d}, and returns whether all are there. */
    public boolean findAll(long[] a, long[] b, long c, long d, int count, int[] rows) {
        int all = 0;
        for (int i = 0; i < count; i++) {
            rows[i] = find(a[i], b[i], c, d);
            all |= rows[i];
        }
        return all >= 0;
    }

    /** The row with this key, which is added if there is none. */
    public int add(long a, long b, long c, long d) {
        int slot = slot(a, b, c, d);
        return slots[slot] != 0 ? slots[slot] - 1 : insert(slot, a, b, c, d);
    }

    /** The row with the key that a row of {@code other} has, which is added if there is none. */
    int addKeyOf(KeyTable other, int row) {
        long[] page = other.pages[row >>> PAGE_BITS];
        int at = other.start(row);
        return add(page[at], page[at + 1], page[at + 2], page[at + 3]);
    }

    public long get(int row, int cell) {
        return pages[row >>> PAGE_BITS][start(row) + KEY + cell];
    }

    public void set(int row, int cell, long value) {
        pages[row >>> PAGE_BITS][start(row) + KEY + cell] = value;
    }

    private int start(int row) {
        return (row & (PAGE_ROWS - 1)) * width;
    }

    private int slot(long a, long b, long c, long d) {
        int mask = slots.length - 1;
        for (int slot = hash(a, b, c, d) & mask; ; slot = (slot + PROBE_STEP) & mask) {
            int row = slots[slot] - 1;
            if (row < 0) return slot;
            long[] page = pages[row >>> PAGE_BITS];
            int at = start(row);
            if (page[at] == a && page[at + 1] == b && page[at + 2] == c && page[at + 3] == d) return slot;
        }
    }

    /** Keys that differ only in the low bits of {@code a} get neighbouring slots, which share a cache line. */
    private static int hash(long a, long b, long c, long d) {
        long mixed = (a >>> NEIGHBOUR_BITS) + (b + (c + d * GOLDEN) * GOLDEN) * GOLDEN;
        mixed = (mixed ^ mixed >>> Integer.SIZE) * GOLDEN;
        return (int) (mixed >>> Integer.SIZE) + (int) a;
    }

    private int insert(int slot, long a, long b, long c, long d) {
        int row = size++;
        int number = row >>> PAGE_BITS;
        if (number == pages.length) pages = Arrays.copyOf(pages, 2 * number);
        int at = start(row);
        if (at == 0) pages[number] = new long[PAGE_ROWS * width];
        long[] page = pages[number];
        page[at] = a;
        page[at + 1] = b;
        page[at + 2] = c;
        page[at + 3] = d;
        slots[slot] = size;
        if (2L * size > slots.length) grow();
        return row;
    }

    private void grow() {
        slots = new int[Math.multiplyExact(slots.length, 4)];
        int mask = slots.length - 1;
        for (int row = 0; row < size; row++) {
            long[] page = pages[row >>> PAGE_BITS];
            int at = start(row);
            int slot = hash(page[at], page[at + 1], page[at + 2], page[at + 3]) & mask;
            while (slots[slot] != 0) slot = (slot + PROBE_STEP) & mask;
            slots[slot] = row + 1;
        }
    }
}
