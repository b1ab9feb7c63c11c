package dev.wavesmith.analysis.explain;

import dev.wavesmith.analysis.replay.Executed;
import java.util.List;

/**
 * What some causes cost at some instructions.
 *
 * @param at those that have such cycles, the costliest first
 * @param held the cycles that other waves waited at barriers meanwhile
 * @param exposed the exposed part of both
 */
record Loss(List<Executed> at, long cycles, long held, long exposed) {}
