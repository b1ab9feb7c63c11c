package dev.wavesmith.llvmir.profile;

/** A summary as a module flag. */
public record SummaryFlag(Behavior behavior, ProfileSummary summary) {
    static final String KEY = "ProfileSummary";

    /** What the linker does with two different values. IR numbers them from 1, and MLIR names them in lower case. */
    public enum Behavior {
        ERROR,
        WARNING,
        REQUIRE,
        OVERRIDE,
        APPEND,
        APPEND_UNIQUE,
        MAX,
        MIN
    }
}
