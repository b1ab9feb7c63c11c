package dev.wavesmith.isa.graph;

import java.util.Arrays;

/** A directed graph with one or more roots. The arrays that it hands out are its own: do not change them. */
public final class Graph {
    /** Stands for "no node". */
    public static final int NONE = -1;

    private static final int[] EMPTY = {};

    private final int[][] successors;
    private final int[][] predecessors;
    private final int[] roots;
    private final int[] order;
    private final int[] ranks;

    private Graph(int[][] successors, int[] roots) {
        this.successors = successors;
        this.predecessors = reversed(successors);
        this.roots = roots;
        this.order = reversePostOrder(successors, roots);
        this.ranks = new int[successors.length];
        Arrays.fill(ranks, NONE);
        for (int rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
    }

    /** Starts a graph of {@code size} nodes whose first root is node 0. */
    public static Builder builder(int size) {
        return new Builder(size);
    }

    public int size() {
        return successors.length;
    }

    /** In the order in which the edges were added, each once. */
    public int[] successors(int node) {
        return successors[node];
    }

    /** In ascending order, each once. */
    public int[] predecessors(int node) {
        return predecessors[node];
    }

    public int[] roots() {
        return roots;
    }

    /** The nodes that a root reaches, each ahead of its successors except along back edges. */
    public int[] reversePostOrder() {
        return order;
    }

    /** The node's place in {@link #reversePostOrder}, or {@link #NONE} if no root reaches it. */
    public int rank(int node) {
        return ranks[node];
    }

    public boolean isReachable(int node) {
        return ranks[node] != NONE;
    }

    private static int[][] reversed(int[][] edges) {
        int[] counts = new int[edges.length];
        for (int[] targets : edges) {
            for (int target : targets) counts[target]++;
        }
        int[][] reversed = new int[edges.length][];
        for (int node = 0; node < edges.length; node++) reversed[node] = new int[counts[node]];
        for (int node = edges.length - 1; node >= 0; node--) {
            for (int target : edges[node]) reversed[target][--counts[target]] = node;
        }
        return reversed;
    }

    /** Visits the last successor first, so that code which falls through keeps its layout order. */
    private static int[] reversePostOrder(int[][] edges, int[] roots) {
        int[] order = new int[edges.length];
        int free = order.length;
        int[] stack = new int[edges.length];
        int[] edgesLeft = new int[edges.length];
        boolean[] seen = new boolean[edges.length];
        for (int root : roots) {
            if (seen[root]) continue;
            int depth = 0;
            stack[depth++] = root;
            seen[root] = true;
            edgesLeft[root] = edges[root].length;
            while (depth > 0) {
                int node = stack[depth - 1];
                if (edgesLeft[node] == 0) {
                    order[--free] = node;
                    depth--;
                    continue;
                }
                int next = edges[node][--edgesLeft[node]];
                if (!seen[next]) {
                    seen[next] = true;
                    edgesLeft[next] = edges[next].length;
                    stack[depth++] = next;
                }
            }
        }
        return Arrays.copyOfRange(order, free, order.length);
    }

    /** Collects edges and roots; one that is given twice counts once. */
    public static final class Builder {
        private final int[][] successors;
        private int[] roots;

        private Builder(int size) {
            successors = new int[size][];
            Arrays.fill(successors, EMPTY);
            roots = size == 0 ? EMPTY : new int[] {0};
        }

        public Builder edge(int from, int to) {
            successors[from] = with(successors[from], to);
            return this;
        }

        /** Adds another way in, such as a routine that is only called. */
        public Builder root(int node) {
            roots = with(roots, node);
            return this;
        }

        public Graph build() {
            return new Graph(successors.clone(), roots);
        }

        private static int[] with(int[] nodes, int node) {
            for (int present : nodes) {
                if (present == node) return nodes;
            }
            int[] longer = Arrays.copyOf(nodes, nodes.length + 1);
            longer[nodes.length] = node;
            return longer;
        }
    }
}
