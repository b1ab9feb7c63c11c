package dev.wavesmith.opt.flow;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.graph.Graph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Solves a dataflow problem by a worklist. Blocks are taken in layout order, forwards or backwards, so that a loop
 * settles before the code after it is looked at again. What a routine hands to all its callers waits for the next sweep.
 * Each block's last {@link Problem#transfer} is with its final
 * state, so a problem may record its findings there, overwriting those of earlier visits.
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
 public static <S> List<@Nullable S> forward(ControlFlow flow, Problem<S> problem) { return forward(flow, flow.graph(), problem); }

 /** The same on a graph that has the edges of calls too. */
 public static <S> List<@Nullable S> forward(ControlFlow flow, Graph graph, Problem<S> problem) {
        List<@Nullable S> states = new ArrayList<>(Collections.nCopies(graph.size(), null));
        BitSet pending = new BitSet();
        for (int root : graph.roots()) {
            states.set(root, problem.boundary(root));
            pending.set(root);
        }
        while (!pending.isEmpty()) {
 for (int block = pending.nextSetBit(0); block >= 0; block = pending.nextSetBit(block)) {
 visit(block, graph.successors(block), problem, states, pending);
 for (int next : flow.graph().successors(block)) { if (pending.get(next)) block = Math.min(block, next); }
 } }
        return states;
    }

    /** Returns the state at the end of each block, following calls. */
public static <S> List<@Nullable S> backward(ControlFlow flow, Problem<S> problem) {
Graph graph = flow.acrossCalls();
        List<@Nullable S> states = new ArrayList<>(graph.size());
        for (int block = 0; block < graph.size(); block++) states.add(problem.boundary(block));
        BitSet pending = new BitSet();
        pending.set(0, graph.size());
        while (!pending.isEmpty()) {
            for (int block = pending.length() - 1; block >= 0; block = pending.previousSetBit(block)) {
 visit(block, graph.predecessors(block), problem, states, pending);
 for (int next : flow.graph().predecessors(block)) { if (pending.get(next)) block = Math.max(block, next); }
 }
        }
        return states;
    }

    private static <S> void visit(int block, int[] next, Problem<S> problem, List<@Nullable S> states, BitSet pending) {
        pending.clear(block);
        S state = problem.copy(Objects.requireNonNull(states.get(block)));
        problem.transfer(block, state);
        for (int other : next) {
            S arriving = problem.along(block, other, state);
            S present = states.get(other);
            if (present == null) states.set(other, problem.copy(arriving));
            if (present == null || problem.join(present, arriving)) pending.set(other);
        }
    }
}
