package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.VgprBanks;
import dev.wavesmith.opt.state.RegisterBanks;
import dev.wavesmith.timing.Cost;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Unit;

/**
 * One wave's way through a region, in the order that the caller issues it. An instruction starts once its inputs are
 * there and its unit is free; memory pipes queue their work, and serve the other SIMDs of the unit as well.
 */
final class Timeline {
    /** Other waves may hide a stall, so a cycle of latency that the wave leaves open weighs this much less. */
    private static final int OPEN_LATENCY_DISCOUNT = 4;

    private final Dependences graph;
    private final int sharers;
    private final int ldsQueue;
    private final int vectorQueue;
    private final int[] unitFree = new int[Unit.ALL.size()];
    private final int[] inputsAt;

    /** By node: when it starts if the stalls for inputs are left out. */
    private final int[] workTimes;

    private final boolean hasBanks;
    private int now;
    private int valuFree;
    private int stalled;
    private int overdue;
    private int banks;
    private int boundBanks;

    Timeline(Dependences graph) {
        this.graph = graph;
        this.sharers = graph.timings().get(Parameter.MEMORY_SHARERS);
        this.ldsQueue = graph.timings().get(Parameter.LDS_QUEUE);
        this.vectorQueue = graph.timings().get(Parameter.VMEM_QUEUE);
        this.hasBanks = graph.timings().target().generation() == Generation.GFX1250;
        this.inputsAt = new int[graph.size()];
        this.workTimes = new int[graph.size()];
        for (int node = 0; node < inputsAt.length; node++) inputsAt[node] = graph.release(node);
    }

    static Timeline of(Dependences graph, int[] order) {
        Timeline timeline = new Timeline(graph);
        for (int node : order) timeline.issue(node);
        return timeline;
    }

    int now() {
        return now;
    }

    /** Once all its predecessors have issued. */
    int inputsAt(int node) {
        return inputsAt[node];
    }

    int workTime(int node) {
        return workTimes[node];
    }

    int workEnd() {
        return now - stalled;
    }

    /** The first cycle in which its unit can take it. */
    int unitAt(int node) {
        Cost cost = graph.cost(node);
        int free = unitFree[cost.unit().ordinal()];
        if (cost.unit().isShared()) free -= (cost.unit() == Unit.LDS ? ldsQueue : vectorQueue) * cost.busy() * sharers;
        return Math.max(now, cost.blocksValu() > 0 ? Math.max(free, valuFree) : free);
    }

    void issue(int node) {
        if (hasBanks) switchBanks(graph.instruction(node));
        Cost cost = graph.cost(node);
        int unit = cost.unit().ordinal();
        int unitAt = unitAt(node);
        int start = Math.max(unitAt, inputsAt[node]);
        stalled += start - unitAt;
        workTimes[node] = start - stalled;
        now = start + cost.issue();
        int served = cost.unit().isShared() ? Math.max(start, unitFree[unit]) : start;
        unitFree[unit] = served + (cost.unit().isShared() ? sharers : 1) * cost.busy();
        if (cost.blocksValu() > 0) valuFree = start + cost.blocksValu();
        for (int edge = graph.firstEdge(node); edge < graph.firstEdge(node + 1); edge++) {
            if (graph.latency(edge) > 0)
                inputsAt[graph.target(edge)] = Math.max(inputsAt[graph.target(edge)], served + graph.latency(edge));
        }
        if (graph.slack(node) != Integer.MAX_VALUE)
            overdue = Math.max(overdue, served + cost.latency() - graph.slack(node));
    }

    /** One switch serves a run of instructions that agree on the fields that they use. */
    private void switchBanks(Instruction instruction) {
        int wanted = RegisterBanks.needed(instruction);
        int fields = VgprBanks.fieldsUsed(instruction);
        if (((wanted ^ banks) & fields & boundBanks) != 0) {
            now++;
            banks = 0;
            boundBanks = 0;
        }
        banks |= wanted;
        boundBanks |= fields;
    }

    /** Once all has issued: until the code after the region can run without waiting for it. */
    int cycles() {
        return Math.max(Math.max(now, overdue), unitFree[Unit.MATRIX.ordinal()]);
    }

    /** The cycles, and a share of each load's latency that no work covers, even where another stall happens to. */
    long score() {
        long open = 0;
        for (int node = 0; node < workTimes.length; node++) {
            if (!graph.isAccess(node)) continue;
            long firstUse = (long) workEnd() + graph.slack(node);
            for (int edge = graph.firstEdge(node); edge < graph.firstEdge(node + 1); edge++) {
                if (graph.latency(edge) >= graph.cost(node).latency())
                    firstUse = Math.min(firstUse, workTimes[graph.target(edge)]);
            }
            open += Math.max(0, workTimes[node] + graph.cost(node).latency() - firstUse);
        }
        return cycles() + open / OPEN_LATENCY_DISCOUNT;
    }
}
