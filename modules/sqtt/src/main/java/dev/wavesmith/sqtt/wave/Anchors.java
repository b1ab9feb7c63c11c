package dev.wavesmith.sqtt.wave;

import java.util.Arrays;

/** The records at which a wave's path does not follow from its code: after an indirect jump, a trap or a loss. */
public final class Anchors {
    /** The address of an anchor that the trace has not given. */
    public static final long UNKNOWN = 0;
    /** The address of an anchor after lost packets. */
    public static final long LOST = -1;

    private int[] records = new int[0];
    private long[] addresses = new long[0];
    private int size;

    public int size() {
        return size;
    }

    public int record(int index) {
        return records[index];
    }

    public long address(int index) {
        return addresses[index];
    }

    /** Adds an anchor. One for lost packets repeats nothing, so that a flood of losses takes no memory. */
    void add(int record, long address) {
        if (size > 0 && records[size - 1] == record && addresses[size - 1] != UNKNOWN) size--;
        if (size == records.length) {
            records = Arrays.copyOf(records, 2 * size + 4);
            addresses = Arrays.copyOf(addresses, records.length);
        }
        int at = size++;
        for (; at > 0 && records[at - 1] > record; at--) {
            records[at] = records[at - 1];
            addresses[at] = addresses[at - 1];
        }
        records[at] = record;
        addresses[at] = address;
    }

    boolean awaitsAddress() {
        return size > 0 && addresses[size - 1] == UNKNOWN;
    }

    /** Gives an address to the oldest of the latest anchors that wait for one, or else to a new anchor. */
    void supply(long address, int nextRecord) {
        int oldest = size;
        while (oldest > 0 && addresses[oldest - 1] == UNKNOWN) oldest--;
        if (oldest == size) add(nextRecord, address);
        else addresses[oldest] = address;
    }

    void recordRemoved(int record) {
        for (int i = size - 1; i >= 0 && records[i] > record; i--) records[i]--;
    }

    /** Copies the anchors from {@code record} on to {@code target}, which counts its records from there. */
    void copyTail(int record, Anchors target) {
        for (int i = 0; i < size; i++) {
            if (records[i] >= record) target.add(records[i] - record, addresses[i]);
        }
    }

    void clear() {
        size = 0;
    }
}
