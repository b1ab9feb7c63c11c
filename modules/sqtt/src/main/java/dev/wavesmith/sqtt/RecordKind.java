package dev.wavesmith.sqtt;

/** What a {@link TraceSink} can ask for. What it does not ask for costs little or nothing. */
public enum RecordKind {
    INSTRUCTIONS,
    STATES,
    OCCUPANCY,
    PERF,
    SHADERDATA,
    REALTIME,
    OTHER_SIMD,
    EVENTS
}
