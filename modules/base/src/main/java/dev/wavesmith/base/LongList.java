package dev.wavesmith.base;

import java.util.Arrays;
import java.util.Objects;

/** A growing list of {@code long}s without boxes. */
public final class LongList {
    private long[] values = new long[8];
    private int size;

    public void add(long value) {
        if (size == values.length) values = Arrays.copyOf(values, Math.addExact(size, size));
        values[size++] = value;
    }

    public long get(int index) {
        return values[Objects.checkIndex(index, size)];
    }

    public void set(int index, long value) {
        values[Objects.checkIndex(index, size)] = value;
    }

    public int size() {
        return size;
    }

    /** In a list that ascends strictly, the index of the last value that is at most {@code value}, or -1. */
    public int floorIndex(long value) {
        int found = Arrays.binarySearch(values, 0, size, value);
        return found >= 0 ? found : -found - 2;
    }

    public long[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
