package dev.wavesmith.analysis.replay;

import dev.wavesmith.sqtt.Event;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's part in one dispatch.
 *
 * @param cycles summed over its traced waves
 * @param settings how it was launched, if the trace says so
 */
public record DispatchRun(long number, long waves, long cycles, Launches launches, Event.@Nullable Dispatch settings) {}
