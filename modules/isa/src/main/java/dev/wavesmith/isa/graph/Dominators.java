package dev.wavesmith.isa.graph;

import static dev.wavesmith.isa.graph.Graph.NONE;

import java.util.Arrays;

/** Which nodes lie on every path from a root to a node, by the iteration of Cooper, Harvey and Kennedy. */
public final class Dominators {
    private final Graph graph;
    /** An extra node above all roots, so that they share one tree. */
    private final int top;

    private final int[] parents;
    /** A subtree is a run of numbers in the tree's preorder, which answers {@link #dominates} in two comparisons. */
    private final int[] preorder;

    private final int[] subtreeSizes;

    private Dominators(Graph graph) {
        this.graph = graph;
        top = graph.size();
        parents = new int[top + 1];
        preorder = new int[top + 1];
        subtreeSizes = new int[top + 1];
        findParents();
        numberTree();
    }

    public static Dominators of(Graph graph) {
        return new Dominators(graph);
    }

    /** The nearest other dominator, or {@link Graph#NONE} if there is none or the node is unreachable. */
    public int immediate(int node) {
        return parents[node] == top ? NONE : parents[node];
    }

    /** A reachable node dominates itself. */
    public boolean dominates(int dominator, int node) {
        return graph.isReachable(node)
                && preorder[node] >= preorder[dominator]
                && preorder[node] < preorder[dominator] + subtreeSizes[dominator];
    }

    private void findParents() {
        Arrays.fill(parents, NONE);
        for (int root : graph.roots()) parents[root] = top;
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int node : graph.reversePostOrder()) {
                if (parents[node] == top) continue;
                int parent = commonDominator(graph.predecessors(node));
                changed |= parent != parents[node];
                parents[node] = parent;
            }
        }
    }

    /** Starts from the latest node, so that many exits into one block cost one walk up the tree. */
    private int commonDominator(int[] nodes) {
        int common = NONE;
        for (int i = nodes.length - 1; i >= 0; i--) {
            int other = nodes[i];
            if (parents[other] == NONE) continue;
            if (common == NONE) common = other;
            while (common != other) {
                if (depthKey(common) > depthKey(other)) common = parents[common];
                else other = parents[other];
            }
        }
        return common;
    }

    private int depthKey(int node) {
        return node == top ? -1 : graph.rank(node);
    }

    private void numberTree() {
        int[] order = graph.reversePostOrder();
        for (int i = order.length - 1; i >= 0; i--) subtreeSizes[parents[order[i]]] += ++subtreeSizes[order[i]];
        int[] nextFree = new int[top + 1];
        for (int node : order) {
            preorder[node] = nextFree[parents[node]];
            nextFree[parents[node]] += subtreeSizes[node];
            nextFree[node] = preorder[node] + 1;
        }
    }
}
