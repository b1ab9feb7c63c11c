package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.opt.pass.Settings;
import dev.wavesmith.opt.state.MatrixReuse;
import dev.wavesmith.timing.Unit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of list scheduling. Each instruction has a deadline: its time in the source order, or earlier if something
 * that needs it would otherwise stall. Of those whose inputs are there, the earliest deadline goes first. So code that
 * has no stalls stays as it is, and a late load moves up with just the instructions that it needs.
 */
final class ListSchedule {
    /** How freely it departs from the source order. */
    enum Style {
        /** Only to avoid waiting for inputs. */
        HOIST,
        /** Also to keep the matrix pipe full: other work goes into its co-issue windows, with loads spread evenly. */
        INTERLEAVE
    }

    private static final int MOST_LOADS_IN_A_ROW = 4;

    private final Dependences graph;
    private final Style style;
    private final Timeline timeline;

    /** The last cycle in which a node can start without making others late. */
    private final int[] deadlines;

    /** Those whose predecessors have issued: by the time of their inputs, and once that has come, by unit and deadline. */
    private final NodeHeap waiting = new NodeHeap();

    private final NodeHeap[] ready = new NodeHeap[Unit.ALL.size()];

    /** By unit. */
    private final int[] left = new int[Unit.ALL.size()];

    private final int[] inWindow = new int[Unit.ALL.size()];

    private ListSchedule(Dependences graph, Timeline source, Style style, Settings.ReadOrder readOrder) {
        this.graph = graph;
        this.style = style;
        this.timeline = new Timeline(graph);
        this.deadlines = new int[graph.size()];
        for (int unit = 0; unit < ready.length; unit++) ready[unit] = new NodeHeap();
        for (int node = graph.size() - 1; node >= 0; node--) {
            deadlines[node] = deadline(node, source);
            left[graph.cost(node).unit().ordinal()]++;
        }
        if (readOrder == Settings.ReadOrder.ASCENDING_CACHE) alternateOperands();
    }

    private int deadline(int node, Timeline source) {
        boolean isAccess = graph.isAccess(node);
        long needed = graph.slack(node) == Integer.MAX_VALUE
                ? Integer.MAX_VALUE
                : source.workEnd() + graph.slack(node) - lead(graph.cost(node).latency());
        boolean hasUse = false;
        for (int edge = graph.firstEdge(node); edge < graph.firstEdge(node + 1); edge++) {
            int latency = graph.latency(edge);
            needed = Math.min(needed, deadlines[graph.target(edge)] - (isAccess ? lead(latency) : latency));
            hasUse |= latency > 0;
        }
        boolean followsItsUse =
                style == Style.INTERLEAVE && hasUse && graph.cost(node).unit() == Unit.LDS;
        return (int) (followsItsUse ? needed : Math.min(needed, source.workTime(node)));
    }

    /** Memory latency varies, so a load aims to be early by half. */
    private static int lead(int latency) {
        return latency + latency / 2;
    }

    /** Lets the loads of B go just ahead of those of A, for every other matrix instruction that is a load's first use. */
    private void alternateOperands() {
        int[] firstUses = new int[graph.size()];
        BitSet fed = new BitSet();
        for (int node = 0; node < graph.size(); node++) {
            boolean isUsed = graph.cost(node).unit() == Unit.LDS && graph.firstEdge(node) < graph.firstEdge(node + 1);
            int use = isUsed ? graph.target(graph.firstEdge(node)) : node;
            if (use == node || !graph.instruction(use).is(Kind.MATRIX)) continue;
            firstUses[node] = use;
            fed.set(use);
        }
        BitSet isOdd = new BitSet();
        boolean odd = false;
        for (int use = fed.nextSetBit(0); use >= 0; use = fed.nextSetBit(use + 1), odd = !odd) isOdd.set(use, odd);
        for (int node = 0; node < graph.size(); node++) {
            if (!isOdd.get(firstUses[node])) continue;
            int b = MatrixReuse.operand(graph.instruction(firstUses[node]), Slot.Role.SRC1);
            if (Access.overlap(graph.instruction(node).writes(), b)) deadlines[node]--;
        }
    }

    static Schedule run(Dependences graph, Timeline source, Style style, Settings.ReadOrder readOrder) {
        return new ListSchedule(graph, source, style, readOrder).run();
    }

    private Schedule run() {
        int[] unissued = graph.predecessorCounts();
        int[] order = new int[graph.size()];
        for (int node = 0; node < order.length; node++) {
            if (unissued[node] == 0) waiting.add(timeline.inputsAt(node), node);
        }
        for (int slot = 0; slot < order.length; slot++) {
            int node = next();
            order[slot] = node;
            timeline.issue(node);
            int unit = graph.cost(node).unit().ordinal();
            left[unit]--;
            inWindow[unit]++;
            if (unit == Unit.MATRIX.ordinal()) Arrays.fill(inWindow, 0);
            for (int edge = graph.firstEdge(node); edge < graph.firstEdge(node + 1); edge++) {
                int target = graph.target(edge);
                if (--unissued[target] == 0) waiting.add(timeline.inputsAt(target), target);
            }
        }
        return new Schedule(order, timeline);
    }

    private int next() {
        admit(timeline.now());
        NodeHeap best = best();
        if (best == null) {
            admit(waiting.key());
            best = Objects.requireNonNull(best());
        }
        // While it waits for its unit, the inputs of something more urgent may arrive.
        if (admit(timeline.unitAt(best.node()))) best = Objects.requireNonNull(best());
        return best.remove();
    }

    private boolean admit(int time) {
        boolean any = false;
        while (!waiting.isEmpty() && waiting.key() <= time) {
            int node = waiting.remove();
            ready[graph.cost(node).unit().ordinal()].add(deadlines[node], node);
            any = true;
        }
        return any;
    }

    private @Nullable NodeHeap best() {
        NodeHeap best = null;
        long bestRank = 0;
        for (NodeHeap heap : ready) {
            if (heap.isEmpty()) continue;
            long rank = style == Style.HOIST ? heap.key() : rank(heap.node());
            if (best != null && (rank > bestRank || (rank == bestRank && heap.node() > best.node()))) continue;
            best = heap;
            bestRank = rank;
        }
        return best;
    }

    /** What can start soonest; then an overdue load; then a matrix instruction; then by deadline. */
    private long rank(int node) {
        Unit unit = graph.cost(node).unit();
        int start = Math.max(timeline.unitAt(node), timeline.inputsAt(node));
        boolean isOverdue = graph.isAccess(node)
                && deadlines[node] < timeline.workEnd()
                && inWindow[unit.ordinal()] < MOST_LOADS_IN_A_ROW;
        int urgency = isOverdue ? 0 : unit == Unit.MATRIX ? 1 : 2;
        NodeHeap matrices = ready[Unit.MATRIX.ordinal()];
        if (unit.isShared() && !isOverdue && !matrices.isEmpty() && hasItsShare(unit)) {
            start = Math.max(start, timeline.unitAt(matrices.node()));
        }
        return ((start * 4L + urgency) << Integer.SIZE) + deadlines[node];
    }

    private boolean hasItsShare(Unit unit) {
        int windows = left[Unit.MATRIX.ordinal()] + 1;
        int share = Math.ceilDiv(left[unit.ordinal()] + inWindow[unit.ordinal()], windows);
        return inWindow[unit.ordinal()] >= Math.min(share, MOST_LOADS_IN_A_ROW);
    }
}
