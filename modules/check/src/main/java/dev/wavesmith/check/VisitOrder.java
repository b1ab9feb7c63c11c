package dev.wavesmith.check;

import dev.wavesmith.isa.graph.Graph;
import java.util.Arrays;

/**
 * The order in which a dataflow visits nodes: one strongly connected component after another, each ahead of those that
 * it leads to. So a loop has settled before anything after it is looked at.
 */
final class VisitOrder {
    private final int[] nodes;
    private final int[] positions;
    private final int[] componentEnds;

    VisitOrder(Graph graph) {
        int[] order = graph.reversePostOrder();
        int[] starts = new int[graph.size()];
        Arrays.fill(starts, Graph.NONE);
        nodes = new int[order.length];
        positions = new int[graph.size()];
        componentEnds = new int[order.length];
        int count = 0;
        for (int leader : order) {
            if (starts[leader] != Graph.NONE) continue;
            int start = count;
            count = collect(graph, leader, start, starts);
            Arrays.fill(componentEnds, start, count, count);
        }
        // Within a component the nodes keep their reverse postorder.
        int[] filled = new int[order.length];
        for (int node : order) {
            positions[node] = starts[node] + filled[starts[node]]++;
            nodes[positions[node]] = node;
        }
    }

    /** Kosaraju's second pass: what leads to the leader and is in no earlier component is in the leader's. */
    private int collect(Graph graph, int leader, int start, int[] starts) {
        int end = start;
        nodes[end++] = leader;
        starts[leader] = start;
        for (int next = start; next < end; next++) {
            for (int before : graph.predecessors(nodes[next])) {
                if (starts[before] != Graph.NONE) continue;
                starts[before] = start;
                nodes[end++] = before;
            }
        }
        return end;
    }

    int size() {
        return nodes.length;
    }

    int node(int position) {
        return nodes[position];
    }

    int position(int node) {
        return positions[node];
    }

    /** One past the last position of the component that {@code position} is in. */
    int componentEnd(int position) {
        return componentEnds[position];
    }
}
