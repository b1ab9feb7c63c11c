package dev.wavesmith.sqtt;

/**
 * How a wave ended.
 *
 * @param time when it ended, or if the trace does not hold its end, just after its last instruction
 * @param complete whether the trace holds its end
 * @param lossy whether packets were lost during its life
 * @param contexts how often its context was saved or restored
 */
public record WaveEnd(long time, boolean complete, boolean lossy, int contexts) {}
