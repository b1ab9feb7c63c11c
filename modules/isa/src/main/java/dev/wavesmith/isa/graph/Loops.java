package dev.wavesmith.isa.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A graph's natural loops and their nesting. Back edges to one header make one loop. A cycle that can be entered at
 * two nodes has no header, and is no loop here.
 */
public final class Loops {
    private final List<Loop> all;
    private final @Nullable Loop[] innermost;

    private Loops(List<Loop> all, @Nullable Loop[] innermost) {
        this.all = all;
        this.innermost = innermost;
    }

    public static Loops of(Graph graph) {
        Dominators dominators = Dominators.of(graph);
        List<Loop> all = new ArrayList<>();
        @Nullable Loop[] innermost = new Loop[graph.size()];
        int[] lastHeader = new int[graph.size()];
        Arrays.fill(lastHeader, Graph.NONE);
        int[] body = new int[graph.size()];
        // Outer headers come first in this order, so inner loops overwrite them.
        for (int header : graph.reversePostOrder()) {
            int size = collectBody(graph, dominators, header, lastHeader, body);
            if (size == 0) continue;
            int[] nodes = Arrays.copyOf(body, size);
            Arrays.sort(nodes);
            Loop loop = new Loop(header, innermost[header], nodes);
            for (int node : nodes) innermost[node] = loop;
            all.add(loop);
        }
        all.sort(Comparator.comparingInt(Loop::header));
        return new Loops(List.copyOf(all), innermost);
    }

    /** Ordered by header. */
    public List<Loop> all() {
        return all;
    }

    /** The smallest loop that holds the node, if any. */
    public @Nullable Loop innermost(int node) {
        return innermost[node];
    }

    /** Walks back from the header's back edges, and returns how many nodes it put in {@code body}. */
    private static int collectBody(Graph graph, Dominators dominators, int header, int[] lastHeader, int[] body) {
        int size = 0;
        boolean hasBackEdge = false;
        lastHeader[header] = header;
        body[size++] = header;
        for (int next = 0; next < size; next++) {
            for (int predecessor : graph.predecessors(body[next])) {
                if (!dominators.dominates(header, predecessor)) continue;
                hasBackEdge = true;
                if (lastHeader[predecessor] == header) continue;
                lastHeader[predecessor] = header;
                body[size++] = predecessor;
            }
        }
        return hasBackEdge ? size : 0;
    }
}
