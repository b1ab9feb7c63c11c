package dev.wavesmith.llvmir;

import java.util.Arrays;

/** Where each numbered metadata node starts. Debug information brings millions, so each is one {@code long}. */
final class MetadataIndex {
    /** The node's number in the high half, and its offset in the low half. */
    private long[] entries = new long[64];

    private int size;

    void add(SourceText source, int start, int numberEnd) {
        long number = 0;
        for (int at = start + 1; at < numberEnd; at++) {
            number = number * 10 + source.bytes[at] - '0';
            if (!Character.isDigit(source.bytes[at]) || number > Integer.MAX_VALUE) {
                throw source.error(start, "expected a metadata number below 2^31");
            }
        }
        if (size == entries.length) entries = Arrays.copyOf(entries, 2 * size);
        entries[size++] = number << Integer.SIZE | start;
    }

    void finish(SourceText source) {
        Arrays.sort(entries, 0, size);
        for (int i = 1; i < size; i++) {
            if (number(i) == number(i - 1)) throw source.error((int) entries[i], "!" + number(i) + " is defined twice");
        }
    }

    /** The offset of a node, or -1. */
    int find(long number) {
        int found = Arrays.binarySearch(entries, 0, size, number << Integer.SIZE);
        int index = found < 0 ? -found - 1 : found;
        return index < size && number(index) == number ? (int) entries[index] : -1;
    }

    long firstFree() {
        return size == 0 ? 0 : number(size - 1) + 1;
    }

    private long number(int index) {
        return entries[index] >>> Integer.SIZE;
    }
}
