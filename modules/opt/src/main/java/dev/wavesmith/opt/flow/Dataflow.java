package dev.wavesmith.opt.flow;

import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.program.ControlFlow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Solves a dataflow problem in sweeps over the blocks, forwards or backwards. A sweep steps back for a loop, so that
 * it settles before the code after it is looked at again; what a routine hands to its callers waits for the next sweep.
 * Each block's last {@link Problem#transfer} is with its final state, so a problem may record its findings there.
 */
public final class Dataflow {
    /** States of type {@code S} are mutable, and may only grow in a join. */
    public interface Problem<S> {
        /** The state at a root going forwards, or at the end of any block going backwards, before any join. */
        S boundary(int block);

        /** Steps a state through a block. */
        void transfer(int block, S state);

        /** Adds what {@code other} says to {@code into}, and tells whether that was news. */
        boolean join(S into, S other);

        S copy(S state);

        /** What an edge carries. It must not change {@code state}. */
        default S along(int from, int to, S state) {
            return state;
        }
    }

    private Dataflow() {}

    /** Returns the state at the start of each block; null where no root leads. */
    public static <S> List<@Nullable S> forward(ControlFlow flow, Problem<S> problem) {
        return forward(flow, flow.graph(), problem);
    }

    /** The same on a graph that has the edges of calls too. */
    public static <S> List<@Nullable S> forward(ControlFlow flow, Graph graph, Problem<S> problem) {
        List<@Nullable S> states = new ArrayList<>(Collections.nCopies(graph.size(), null));
        for (int root : graph.roots()) states.set(root, problem.boundary(root));
        return solve(order(flow.graph(), true), graph::successors, flow.graph()::successors, problem, states);
    }

    /** Returns the state at the end of each block, following calls. */
    public static <S> List<@Nullable S> backward(ControlFlow flow, Problem<S> problem) {
        List<@Nullable S> states = new ArrayList<>(flow.blockCount());
        for (int block = 0; block < flow.blockCount(); block++) states.add(problem.boundary(block));
        return solve(
                order(flow.graph(), false),
                flow.acrossCalls()::predecessors,
                flow.graph()::predecessors,
                problem,
                states);
    }

    /** The layout, except that a block comes after all that lead to it other than around a loop. */
    private static int[] order(Graph graph, boolean isForward) {
        int[] unplaced = new int[graph.size()];
        BitSet ready = new BitSet();
        for (int block = 0; block < unplaced.length; block++) {
            for (int before : graph.predecessors(block)) {
                if (leadsOn(graph, before, block)) unplaced[block]++;
            }
            ready.set(block, unplaced[block] == 0);
        }
        int[] order = new int[unplaced.length];
        for (int rank = 0; rank < order.length; rank++) {
            int block = ready.nextSetBit(0);
            ready.clear(block);
            order[isForward ? rank : order.length - 1 - rank] = block;
            for (int next : graph.successors(block)) {
                if (leadsOn(graph, block, next) && --unplaced[next] == 0) ready.set(next);
            }
        }
        return order;
    }

    private static boolean leadsOn(Graph graph, int from, int to) {
        return graph.isReachable(from) && graph.rank(from) < graph.rank(to);
    }

    private static <S> List<@Nullable S> solve(
            int[] order,
            IntFunction<int[]> edges,
            IntFunction<int[]> localEdges,
            Problem<S> problem,
            List<@Nullable S> states) {
        int[] ranks = new int[order.length];
        BitSet pending = new BitSet();
        for (int rank = 0; rank < order.length; rank++) {
            ranks[order[rank]] = rank;
            if (states.get(order[rank]) != null) pending.set(rank);
        }
        while (!pending.isEmpty()) {
            for (int rank = pending.nextSetBit(0); rank >= 0; rank = pending.nextSetBit(rank)) {
                int block = order[rank];
                pending.clear(rank);
                S state = problem.copy(Objects.requireNonNull(states.get(block)));
                problem.transfer(block, state);
                for (int next : edges.apply(block)) {
                    S arriving = problem.along(block, next, state);
                    S present = states.get(next);
                    if (present == null) states.set(next, problem.copy(arriving));
                    if (present == null || problem.join(present, arriving)) pending.set(ranks[next]);
                }
                for (int next : localEdges.apply(block)) {
                    if (pending.get(ranks[next])) rank = Math.min(rank, ranks[next]);
                }
            }
        }
        return states;
    }
}
