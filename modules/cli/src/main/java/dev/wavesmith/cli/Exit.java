package dev.wavesmith.cli;

/** The exit statuses. */
final class Exit {
    static final int OK = 0;
    /** A fault or a regression was found. */
    static final int FINDING = 1;
    /** Bad usage or unreadable input. */
    static final int BAD_INPUT = 2;
    /** A check found no fault but could not decide everything. */
    static final int UNDECIDED = 3;

    private Exit() {}
}
