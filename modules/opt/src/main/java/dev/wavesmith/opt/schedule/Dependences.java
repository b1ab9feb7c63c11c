package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.timing.Cost;
import dev.wavesmith.timing.Timings;

/**
 * The instructions of one region, numbered from 0 in their present order, and what must stay ahead of what. Every edge
 * leads to a higher number. The edges that leave node {@code n} are {@code firstEdge(n)} up to {@code firstEdge(n + 1)}.
 */
public final class Dependences {
    private final Region region;
    private final Instruction[] code;
    private final Outlook outlook;
    private final int[] firstEdges;
    private final int[] targets;
    private final int[] latencies;
    private final int[] predecessorCounts;

    Dependences(Region region, Instruction[] code, Outlook outlook, Edges edges) {
        this.region = region;
        this.code = code;
        this.outlook = outlook;
        this.firstEdges = new int[size() + 2];
        this.targets = new int[edges.count()];
        this.latencies = new int[edges.count()];
        this.predecessorCounts = new int[size()];
        for (int edge = 0; edge < edges.count(); edge++) firstEdges[edges.from(edge) + 2]++;
        for (int node = 2; node < firstEdges.length; node++) firstEdges[node] += firstEdges[node - 1];
        for (int edge = 0; edge < edges.count(); edge++) {
            int place = firstEdges[edges.from(edge) + 1]++;
            targets[place] = edges.to(edge);
            latencies[place] = edges.latency(edge);
            predecessorCounts[edges.to(edge)]++;
        }
    }

    public Region region() {
        return region;
    }

    public Timings timings() {
        return outlook.timings();
    }

    public int size() {
        return region.end() - region.start();
    }

    public Instruction instruction(int node) {
        return code[region.start() + node];
    }

    public Cost cost(int node) {
        return outlook.cost(region.start() + node);
    }

    public int firstEdge(int node) {
        return firstEdges[node];
    }

    public int target(int edge) {
        return targets[edge];
    }

    /** The cycles from the start of one end until the other can start without a stall or a nop; 0 for mere order. */
    public int latency(int edge) {
        return latencies[edge];
    }

    /** A copy, for the caller to count down. */
    public int[] predecessorCounts() {
        return predecessorCounts.clone();
    }

    /** Whether something waits for it to come back from memory. */
    public boolean isAccess(int node) {
        return outlook.isAccess(region.start() + node);
    }

    /** The cycle of the region in which what it needs from earlier regions arrives. */
    public int release(int node) {
        return outlook.release(region.start() + node);
    }

    /** For a load, the cycles from the end of the region to its first use; {@link Integer#MAX_VALUE} if far or within. */
    public int slack(int node) {
        return outlook.slack(region.start() + node);
    }

    /** The order as it is. */
    public int[] sourceOrder() {
        int[] order = new int[size()];
        for (int node = 0; node < order.length; node++) order[node] = node;
        return order;
    }
}
