package dev.wavesmith.analysis.diff;

/** Cycles of a wave before and after. Those after are scaled to the work that was done before. */
public record Change(double before, double after) {
    static final Change NONE = new Change(0, 0);

    /** Positive if it got slower. */
    public double cycles() {
        return after - before;
    }

    Change plus(Change other) {
        return new Change(before + other.before, after + other.after);
    }
}
