package dev.wavesmith.check.equivalence;

/** What a comparison found, from best to worst. */
public enum Verdict {
    SAME,
    /** The rewrite is of a kind that cannot be judged. */
    UNKNOWN,
    /** A result is computed from other values, by other instructions or in another order. */
    DIFFERS
}
