package dev.wavesmith.opt.search;

import dev.wavesmith.opt.pass.Scope;
import dev.wavesmith.opt.schedule.Dependences;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Orders of regions, in a form that lasts from one run of the pipeline to the next. With another scope the regions may
 * be cut differently, so an instruction is known by its place in the file.
 */
final class Ranking {
    private final Map<Integer, Integer> ranks = new HashMap<>();

    void put(Dependences graph, int[] order) {
        int[] keys = keys(graph);
        for (int slot = 0; slot < order.length; slot++)
            ranks.put(keys[order[slot]], graph.region().start() + slot);
    }

    Ranking with(Ranking more) {
        Ranking both = new Ranking();
        both.ranks.putAll(ranks);
        both.ranks.putAll(more.ranks);
        return both;
    }

    /** As near to the ranks as the dependences allow. What has no rank stays behind the instruction before it. */
    int[] order(Dependences graph) {
        int[] rank = keys(graph);
        for (int node = 0; node < rank.length; node++)
            rank[node] = ranks.getOrDefault(rank[node], node == 0 ? 0 : rank[node - 1]);
        PriorityQueue<Integer> ready = new PriorityQueue<>(
                Comparator.<Integer>comparingInt(node -> rank[node]).thenComparingInt(node -> node));
        int[] unplaced = graph.predecessorCounts();
        for (int node = 0; node < rank.length; node++) {
            if (unplaced[node] == 0) ready.add(node);
        }
        int[] order = new int[rank.length];
        for (int slot = 0; slot < order.length; slot++) {
            order[slot] = ready.remove();
            for (int edge = graph.firstEdge(order[slot]); edge < graph.firstEdge(order[slot] + 1); edge++) {
                if (--unplaced[graph.target(edge)] == 0) ready.add(graph.target(edge));
            }
        }
        return order;
    }

    /** What a pass made has no place, and goes by that of the instruction before it, or at the start by the one after. */
    private static int[] keys(Dependences graph) {
        int[] keys = new int[graph.size()];
        int anchor = 0;
        for (int node = keys.length - 1; node >= 0; node--) {
            keys[node] = Scope.place(graph.instruction(node));
            if (keys[node] >= 0) anchor = keys[node];
        }
        for (int node = 0; node < keys.length; node++) {
            if (keys[node] >= 0) anchor = keys[node];
            else keys[node] = -1 - anchor;
        }
        return keys;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Ranking that && ranks.equals(that.ranks);
    }

    @Override
    public int hashCode() {
        return ranks.hashCode();
    }
}
