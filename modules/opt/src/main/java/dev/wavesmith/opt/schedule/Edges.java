package dev.wavesmith.opt.schedule;

import java.util.Arrays;

/** Collects a region's edges. All that lead to one node are added together, which makes repeats easy to spot. */
final class Edges {
    /** An edge from here is left out. */
    static final int NONE = -1;

    private static final int FIELDS = 3;

    private int[] edges = new int[FIELDS * 256];
    private int count;

    /** By node: the last edge that leaves it. */
    private int[] lastEdges = {};

    void reset(int nodes) {
        count = 0;
        if (lastEdges.length < nodes) lastEdges = new int[nodes];
        Arrays.fill(lastEdges, 0, nodes, NONE);
    }

    void add(int from, int to, int latency) {
        if (from == NONE || from == to) return;
        int last = lastEdges[from];
        if (last != NONE && to(last) == to) {
            lengthen(last, latency);
            return;
        }
        if (FIELDS * count == edges.length) edges = Arrays.copyOf(edges, 2 * edges.length);
        edges[FIELDS * count] = from;
        edges[FIELDS * count + 1] = to;
        edges[FIELDS * count + 2] = latency;
        lastEdges[from] = count++;
    }

    void lengthen(int edge, int latency) {
        if (latency > latency(edge)) edges[FIELDS * edge + 2] = latency;
    }

    int count() {
        return count;
    }

    int from(int edge) {
        return edges[FIELDS * edge];
    }

    int to(int edge) {
        return edges[FIELDS * edge + 1];
    }

    int latency(int edge) {
        return edges[FIELDS * edge + 2];
    }
}
