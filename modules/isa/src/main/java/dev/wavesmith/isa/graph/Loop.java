package dev.wavesmith.isa.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the nodes that it dominates and that lead back to it. */
public final class Loop {
    private final int header;
    private final @Nullable Loop parent;
    private final int depth;
    private final int[] nodes;

    Loop(int header, @Nullable Loop parent, int[] nodes) {
        this.header = header;
        this.parent = parent;
        this.depth = parent == null ? 1 : parent.depth + 1;
        this.nodes = nodes;
    }

    public int header() {
        return header;
    }

    /** The loop around this one, if any. */
    public @Nullable Loop parent() {
        return parent;
    }

    /** 1 for an outermost loop. */
    public int depth() {
        return depth;
    }

    /** In ascending order, with the header and the nodes of inner loops. Do not change the array. */
    public int[] nodes() {
        return nodes;
    }

    public boolean contains(int node) {
        return Arrays.binarySearch(nodes, node) >= 0;
    }
}
