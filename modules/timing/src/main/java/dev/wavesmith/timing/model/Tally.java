package dev.wavesmith.timing.model;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.Unit;
import java.util.IntSummaryStatistics;

/** Where the cycles of a run went, for each instruction by its index, summed over all waves. */
public final class Tally {
    private static final int LIMITS = Limit.ALL.size();
    private static final int UNITS = Unit.ALL.size();

    private final int first;
    private final long[] issues;
    private final long[] gaps;
    private final long[] cycles;
    private final long[] busy;

    /** For a run on this itinerary. It has room only from its first block to its last. */
    public static Tally along(ControlFlow flow, Itinerary itinerary) {
        IntSummaryStatistics blocks = Timeline.reached(itinerary.routes());
        return new Tally(flow.start(blocks.getMin()), flow.end(blocks.getMax()));
    }

    private Tally(int first, int end) {
        this.first = first;
        issues = new long[end - first];
        gaps = new long[issues.length];
        cycles = new long[issues.length * LIMITS];
        busy = new long[issues.length * UNITS];
    }

    void issue(Op op, int unitCycles, long gap) {
        int at = op.index - first;
        issues[at]++;
        gaps[at] += gap;
        busy[at * UNITS + op.unit.ordinal()] += unitCycles;
        if (op.unit != Unit.VALU) busy[at * UNITS + Unit.VALU.ordinal()] += op.blocksValu;
        add(op, Limit.ISSUE, op.issue);
    }

    void add(Op op, Limit limit, long count) {
        cycles[(op.index - first) * LIMITS + limit.ordinal()] += count;
    }

    public long issues(int index) {
        return issues[index - first];
    }

    /** From the issue of the instruction before it to its own. */
    public long gaps(int index) {
        return gaps[index - first];
    }

    /** What it waited for, and under {@link Limit#ISSUE} its own turns. */
    public long cycles(int index, Limit limit) {
        return cycles[(index - first) * LIMITS + limit.ordinal()];
    }

    /** All that it waited. */
    public long stall(int index) {
        long sum = 0;
        for (int limit = 0; limit < LIMITS; limit++) sum += cycles[(index - first) * LIMITS + limit];
        return sum - cycles(index, Limit.ISSUE);
    }

    /** How long it kept a unit; a shared one with its twins on the other SIMDs. */
    public long busy(int index, Unit unit) {
        return busy[(index - first) * UNITS + unit.ordinal()];
    }
}
