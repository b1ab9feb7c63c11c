package dev.wavesmith.opt.schedule;

import java.util.Arrays;

/** Nodes by a key, least first; among equal keys, in source order. */
final class NodeHeap {
    private long[] entries = new long[16];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    int node() {
        return (int) entries[0];
    }

    int key() {
        return (int) (entries[0] >> Integer.SIZE);
    }

    void add(int key, int node) {
        if (size == entries.length) entries = Arrays.copyOf(entries, 2 * size);
        long entry = (long) key << Integer.SIZE | node;
        int at = size++;
        for (; at > 0 && entries[(at - 1) / 2] > entry; at = (at - 1) / 2) entries[at] = entries[(at - 1) / 2];
        entries[at] = entry;
    }

    int remove() {
        int least = node();
        long entry = entries[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && entries[child + 1] < entries[child]) child++;
            if (entries[child] >= entry) break;
            entries[at] = entries[child];
            at = child;
        }
        entries[at] = entry;
        return least;
    }
}
