package dev.wavesmith.check;

import dev.wavesmith.isa.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A forward analysis over all paths, whose states only ever grow where paths meet. A node's last visit has all that can
 * reach it, so what that visit sees is the answer. Code outside loops is visited once, and its states are not kept.
 */
abstract class Dataflow<S> {
    private final Graph graph;
    private final VisitOrder order;
    /** By position, what has reached each node. */
    private final List<@Nullable S> arrived;

    private final boolean[] isStale;

    Dataflow(Paths paths) {
        this.graph = paths.graph();
        this.order = paths.order();
        this.arrived = new ArrayList<>(Collections.nCopies(order.size(), null));
        this.isStale = new boolean[order.size()];
    }

    /** The state in which a root starts. */
    abstract S initial(int root);

    abstract S copy(S state);

    /** Adds {@code other} to {@code state}, and says whether that changed it. */
    abstract boolean join(S state, S other);

    /** Changes {@code state} from what holds at the node's start to what holds at its end. */
    abstract void flowThrough(int node, S state);

    /** Whether the answer is no longer wanted. */
    boolean isAbandoned() {
        return false;
    }

    final void solve() {
        BitSet roots = new BitSet();
        for (int root : graph.roots()) {
            roots.set(root);
            send(root, initial(root), true);
        }
        for (int start = 0; start < order.size(); start = order.componentEnd(start)) {
            int end = order.componentEnd(start);
            boolean isSettled = false;
            while (!isSettled) isSettled = sweep(start, end, roots);
            for (int at = start; at < end; at++) arrived.set(at, null);
        }
    }

    /** Visits the stale nodes of a component, and says whether there were none. */
    private boolean sweep(int start, int end, BitSet roots) {
        boolean isSettled = true;
        for (int at = start; at < end && !isAbandoned(); at++) {
            if (!isStale[at]) continue;
            int node = order.node(at);
            int[] predecessors = graph.predecessors(node);
            boolean isInLoop = end - start > 1 || Arrays.binarySearch(predecessors, node) >= 0;
            visit(at, isInLoop && (predecessors.length > 1 || roots.get(node)));
            isSettled = false;
        }
        return isSettled;
    }

    /** Where paths meet in a loop the state is kept, to learn whether a later trip adds to it. */
    private void visit(int position, boolean keeps) {
        isStale[position] = false;
        S known = Objects.requireNonNull(arrived.get(position));
        S state = keeps ? copy(known) : known;
        if (!keeps) arrived.set(position, null);
        int node = order.node(position);
        flowThrough(node, state);
        int[] successors = graph.successors(node);
        for (int i = 0; i < successors.length; i++) send(successors[i], state, i == successors.length - 1);
    }

    private void send(int node, S state, boolean isSpare) {
        int position = order.position(node);
        S known = arrived.get(position);
        if (known == null) arrived.set(position, isSpare ? state : copy(state));
        if (known == null || join(known, state)) isStale[position] = true;
    }
}
