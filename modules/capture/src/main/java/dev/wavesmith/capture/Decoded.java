package dev.wavesmith.capture;

import dev.wavesmith.sqtt.TraceReport;

/** A trace, the sink that received its records, and what was amiss. */
public record Decoded<S>(Trace trace, S sink, TraceReport report) {}
