package dev.wavesmith.isa.graph;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GraphTest {
    @Test
    void nestsLoops() {
        Graph graph = Graph.builder(5)
                .edge(0, 1)
                .edge(1, 2)
                .edge(2, 2)
                .edge(2, 3)
                .edge(3, 1)
                .edge(3, 4)
                .build();
        Loops loops = Loops.of(graph);
        assertArrayEquals(new int[] {1, 2, 3}, loops.innermost(3).nodes());
        assertSame(loops.innermost(1), loops.innermost(2).parent());
        assertEquals(2, loops.innermost(2).depth());
        assertNull(loops.innermost(4));
    }

    @Test
    void aCycleWithTwoEntriesIsNoLoop() {
        Graph graph =
                Graph.builder(3).edge(0, 1).edge(0, 2).edge(1, 2).edge(2, 1).build();
        assertTrue(Loops.of(graph).all().isEmpty());
    }

    @Test
    void aLongChainNeedsNoDeepStack() {
        int size = 200_000;
        Graph.Builder builder = Graph.builder(size);
        for (int node = 0; node + 1 < size; node++) builder.edge(node, node + 1).edge(node, size - 1);
        assertEquals(0, Dominators.of(builder.build()).immediate(size - 1));
    }

    @Property(tries = 300, seed = "1")
    void aDominatorIsANodeWhoseRemovalCutsThePath(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 1 + random.nextInt(12);
        Graph.Builder builder = Graph.builder(size).root(random.nextInt(size));
        for (int i = 0; i < 2 * size; i++) builder.edge(random.nextInt(size), random.nextInt(size));
        Graph graph = builder.build();
        Dominators dominators = Dominators.of(graph);
        for (int removed = 0; removed < size; removed++) {
            BitSet reached = new BitSet();
            for (int root : graph.roots()) reach(graph, root, removed, reached);
            for (int node = 0; node < size; node++) {
                assertEquals(graph.isReachable(node) && !reached.get(node), dominators.dominates(removed, node));
            }
        }
    }

    private static void reach(Graph graph, int node, int removed, BitSet reached) {
        if (node == removed || reached.get(node)) return;
        reached.set(node);
        for (int next : graph.successors(node)) reach(graph, next, removed, reached);
    }
}
