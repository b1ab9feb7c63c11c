package dev.wavesmith.check;

import dev.wavesmith.isa.graph.Graph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A forward analysis over all paths, whose states only ever grow where paths meet. */
interface Dataflow<S> {
    /** The state in which a root starts. */
    S initial(int root);

    S copy(S state);

    /** Adds {@code other} to {@code state}, and says whether that changed it. */
    boolean join(S state, S other);

    /** Changes {@code state} from what holds at the node's start to what holds at its end. */
    void flowThrough(int node, S state);

    /** The state at the start of each node, once nothing changes. Earlier nodes go first, so loops settle inside out. */
    default List<S> solve(Graph graph) {
        List<@Nullable S> states = new ArrayList<>(Collections.nCopies(graph.size(), null));
        BitSet stale = new BitSet();
        for (int root : graph.roots()) {
            states.set(root, initial(root));
            stale.set(graph.rank(root));
        }
        for (int rank = stale.nextSetBit(0); rank >= 0; rank = stale.nextSetBit(rank)) {
            stale.clear(rank);
            int node = graph.reversePostOrder()[rank];
            if (graph.successors(node).length == 0) continue;
            S state = copy(Objects.requireNonNull(states.get(node)));
            flowThrough(node, state);
            for (int next : graph.successors(node)) {
                S known = states.get(next);
                if (known == null) states.set(next, copy(state));
                else if (!join(known, state)) continue;
                stale.set(graph.rank(next));
                rank = Math.min(rank, graph.rank(next));
            }
        }
        return states.stream().<S>map(Objects::requireNonNull).toList();
    }
}
