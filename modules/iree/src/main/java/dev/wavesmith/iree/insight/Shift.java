package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Distribution;

/**
 * How one measure of a function's dispatches differs between two runs.
 *
 * @param before the median, or 0 if there were no dispatches
 * @param spreadBefore the width of the middle half of the dispatches
 * @param beyondSpread whether the two middle halves lie apart
 */
public record Shift(long before, long after, long spreadBefore, long spreadAfter, boolean beyondSpread) {
    /** Two fits of one clock differ by less, so that equal ticks never count as a change. */
    private static final double RESOLUTION = 0.002;

    static Shift of(Distribution before, Distribution after) {
        long low = before.quantile(0.25);
        long high = before.quantile(0.75);
        long newLow = after.quantile(0.25);
        long newHigh = after.quantile(0.75);
        boolean apart = Math.max(newLow - high, low - newHigh) > RESOLUTION * (double) before.median();
        return new Shift(before.median(), after.median(), high - low, newHigh - newLow, apart);
    }

    public double ratio() {
        return (double) after / (double) before;
    }
}
