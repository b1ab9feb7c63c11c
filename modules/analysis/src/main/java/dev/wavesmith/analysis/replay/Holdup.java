package dev.wavesmith.analysis.replay;

/** The cycles that waves spent at a barrier while the wave that came last was at one instruction, for one cause. */
public record Holdup(Executed barrier, Executed at, Cause cause, long cycles) {}
