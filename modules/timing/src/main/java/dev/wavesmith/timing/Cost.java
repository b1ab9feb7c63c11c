package dev.wavesmith.timing;

/**
 * The cycles that one instruction takes when nothing is in its way, each counted from its start.
 *
 * @param issue until the same wave can issue again; for a branch, when it is not taken
 * @param busy until its unit can start another instruction
 * @param blocksValu until the vector ALU can start another instruction, or 0 if it is not concerned. For a matrix
 *     instruction, the time from there to {@code busy} is the co-issue window.
 * @param latency until its result can be used. A matrix instruction can accumulate onto it after {@code busy}.
 */
public record Cost(Unit unit, int issue, int busy, int blocksValu, int latency) {
    /** A scalar result that takes longer than this is a load's. */
    private static final int HIDDEN_TURNS = 4;

    /** Whether it is ALU work, whose latency is so short that other waves hide it. */
    public boolean isHidden() {
        return unit != Unit.MATRIX && !unit.isShared() && (unit != Unit.SCALAR || latency <= HIDDEN_TURNS * issue);
    }

    /** How long a schedule should keep a consumer away. */
    public int distance() {
        return isHidden() ? issue : Math.max(issue, latency);
    }

    /** The same for one consumer: matrix instructions hand their accumulators on as soon as the unit is free. */
    public int distanceTo(Cost consumer) {
        return unit == Unit.MATRIX && consumer.unit == Unit.MATRIX ? busy : distance();
    }

    /** Until the next matrix instruction can start; 0 for other instructions. */
    public int window() {
        return unit == Unit.MATRIX ? busy : 0;
    }
}
