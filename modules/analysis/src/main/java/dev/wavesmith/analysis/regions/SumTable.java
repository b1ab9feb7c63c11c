package dev.wavesmith.analysis.regions;

import java.util.Arrays;

/** For each key that is not negative, a row of sums. It is an open hash table in one array, so adding makes no object. */
final class SumTable {
    private static final long SCATTER = 0x9E37_79B9_7F4A_7C15L;

    /** A row is its key plus one, so that 0 means free, and then its sums. */
    private final int stride;

    private long[] cells;
    private int capacity = 4;
    private int size;

    SumTable(int sums) {
        stride = 1 + sums;
        cells = new long[capacity * stride];
    }

    int size() {
        return size;
    }

    /** The row of a key, which is made if need be. It stays valid until the next call. */
    int row(long key) {
        int row = find(key);
        if (cells[row] != 0) return row;
        if (2 * ++size > capacity) {
            grow();
            row = find(key);
        }
        cells[row] = key + 1;
        return row;
    }

    void add(int row, int column, long amount) {
        cells[row + 1 + column] += amount;
    }

    long get(long key, int column) {
        return cells[find(key) + 1 + column];
    }

    void addAll(SumTable other) {
        for (long key : other.keys()) {
            int row = row(key);
            for (int column = 0; column < stride - 1; column++) add(row, column, other.get(key, column));
        }
    }

    /** In ascending order. */
    long[] keys() {
        long[] keys = new long[size];
        int count = 0;
        for (int row = 0; row < cells.length; row += stride) {
            if (cells[row] != 0) keys[count++] = cells[row] - 1;
        }
        Arrays.sort(keys);
        return keys;
    }

    private int find(long key) {
        int mask = capacity - 1;
        int slot = (int) ((key * SCATTER) >>> Integer.SIZE) & mask;
        while (cells[slot * stride] != 0 && cells[slot * stride] != key + 1) slot = (slot + 1) & mask;
        return slot * stride;
    }

    private void grow() {
        long[] old = cells;
        capacity *= 2;
        cells = new long[capacity * stride];
        for (int row = 0; row < old.length; row += stride) {
            if (old[row] != 0) System.arraycopy(old, row, cells, find(old[row] - 1), stride);
        }
    }
}
