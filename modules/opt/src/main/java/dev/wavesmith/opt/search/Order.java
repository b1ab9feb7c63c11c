package dev.wavesmith.opt.search;

import dev.wavesmith.opt.schedule.Dependences;

/** An order of a region's nodes that keeps to its dependences through every move. */
final class Order {
    private final Dependences graph;
    private final int[][] successors;
    private final int[][] predecessors;
    private final int[] nodes;
    private final int[] slots;

    /** What the last move overwrote, from {@link #movedFrom} up to {@link #movedTo}. */
    private final int[] before;

    private final int[] marks;
    private int mark;
    private int movedFrom;
    private int movedTo;

    Order(Dependences graph) {
        this.graph = graph;
        int size = graph.size();
        successors = new int[size][];
        predecessors = new int[size][];
        int[] unfilled = graph.predecessorCounts();
        for (int node = 0; node < size; node++) predecessors[node] = new int[unfilled[node]];
        for (int node = 0; node < size; node++) {
            successors[node] = new int[graph.firstEdge(node + 1) - graph.firstEdge(node)];
            for (int i = 0; i < successors[node].length; i++) {
                int target = graph.target(graph.firstEdge(node) + i);
                successors[node][i] = target;
                predecessors[target][--unfilled[target]] = node;
            }
        }
        nodes = graph.sourceOrder();
        slots = graph.sourceOrder();
        before = new int[size];
        marks = new int[size];
    }

    Dependences graph() {
        return graph;
    }

    /** Its own array, which moves change. */
    int[] nodes() {
        return nodes;
    }

    int slot(int node) {
        return slots[node];
    }

    int[] predecessors(int node) {
        return predecessors[node];
    }

    void set(int[] order) {
        System.arraycopy(order, 0, nodes, 0, nodes.length);
        number(0, nodes.length);
    }

    /**
     * Moves a node towards a slot, and pushes ahead of it all that must stay on that side. Returns false if that is
     * everything on the way.
     */
    boolean move(int node, int towards) {
        int from = slots[node];
        int to = Math.clamp(towards, 0, nodes.length - 1);
        int step = to < from ? -1 : 1;
        int[][] pushed = to < from ? predecessors : successors;
        movedFrom = Math.min(from, to);
        movedTo = Math.max(from, to) + 1;
        System.arraycopy(nodes, movedFrom, before, movedFrom, movedTo - movedFrom);
        marks[node] = ++mark;
        int free = from;
        for (int slot = from; slot != to + step; slot += step) {
            int passed = before[slot];
            if (marks[passed] == mark) {
                for (int next : pushed[passed]) marks[next] = mark;
            } else {
                nodes[free] = passed;
                free += step;
            }
        }
        if (free == from) return false;
        for (int slot = from; slot != to + step; slot += step) {
            if (marks[before[slot]] != mark) continue;
            nodes[free] = before[slot];
            free += step;
        }
        number(movedFrom, movedTo);
        return true;
    }

    void undo() {
        System.arraycopy(before, movedFrom, nodes, movedFrom, movedTo - movedFrom);
        number(movedFrom, movedTo);
    }

    private void number(int from, int to) {
        for (int slot = from; slot < to; slot++) slots[nodes[slot]] = slot;
    }
}
