package dev.wavesmith.opt.pipeline;

/**
 * A pass that a user has named, with its arguments applied.
 *
 * @param waiver what is no longer guaranteed once it has changed a kernel; empty if nothing
 */
public record NamedPass(Step step, Effect effect, String waiver) {
    /** What the checker may expect of a pass. */
    public enum Effect {
        /** The same results, and no new fault. */
        KEEPS,
        /** As {@link #KEEPS}, for a pass that must understand all code in its scope. */
        GUARDS,
        /** The same results, once the guards have been mended for the distances that it changed. */
        MOVES,
        /** As {@link #MOVES}, by reasoning across blocks that the checker cannot follow. */
        MOVES_UNCHECKED,
        /** The same results, if timing allows. */
        REMOVES_GUARDS,
        /** Other results, and no new fault once the guards have been mended. */
        CHANGES_RESULTS,
        ANYTHING;

        boolean keepsResults() {
            return compareTo(MOVES) <= 0 || this == REMOVES_GUARDS;
        }

        boolean needsMending() {
            return this == MOVES || this == MOVES_UNCHECKED || this == CHANGES_RESULTS;
        }

        boolean mayLeaveFaults() {
            return this == REMOVES_GUARDS || this == ANYTHING;
        }
    }
}
