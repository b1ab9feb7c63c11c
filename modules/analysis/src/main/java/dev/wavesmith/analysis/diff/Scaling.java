package dev.wavesmith.analysis.diff;

/** What is made equal before two runs of a kernel are compared. */
public enum Scaling {
    /** The number of waves, the work of each loop, and any change in how many waves fit on a SIMD. */
    WORK,
    /** Only the number of waves. */
    WAVE
}
