package dev.wavesmith.timing;

/**
 * What one instruction costs a wave, in cycles from its issue.
 *
 * @param issue until the wave can issue its next instruction
 * @param latency until its result can be used
 * @param window until the next matrix instruction can issue; 0 for other instructions
 * @param coIssueMask bit n is set if a VALU instruction may issue in cycle n of the window
 * @param isHidden whether the latency is so short that other waves hide it, and no order is worth changing for it
 */
public record Cost(Unit unit, int issue, int latency, int window, long coIssueMask, boolean isHidden) {
    /** How long a schedule should keep a consumer away. */
    public int distance() {
        return isHidden ? issue : Math.max(issue, latency);
    }

    /** The same for one consumer: matrix instructions hand their accumulators on as soon as the unit is free. */
    public int distanceTo(Cost consumer) {
        return unit == Unit.MATRIX && consumer.unit == Unit.MATRIX ? window : distance();
    }

    /** The first cycle of the window, from {@code cycle} on, in which a VALU instruction may issue. */
    public int nextValuSlot(int cycle) {
        if (cycle >= window) return cycle;
        return Math.min(window, cycle + Long.numberOfTrailingZeros(coIssueMask >>> cycle));
    }
}
