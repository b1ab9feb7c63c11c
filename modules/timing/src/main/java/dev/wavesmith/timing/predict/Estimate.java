package dev.wavesmith.timing.predict;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.timing.model.Limit;
import org.jspecify.annotations.Nullable;

/**
 * What is predicted for one pass: an iteration of a loop with its inner loops, or a whole wave.
 *
 * @param loop null for a whole wave
 * @param trips the iterations each time that a wave comes to the loop, or NaN if no trace showed them
 * @param instructions those that a pass runs
 * @param cycles the median time of a pass, as its wave sees it
 * @param simdCycles the SIMD's time for each pass. It is less than {@code cycles} where waves overlap.
 * @param matrixEfficiency the share of that time in which the matrix pipe works
 * @param limit the unit that is nearly always busy, or else what the waves spend most cycles on
 * @param limitShare that unit's share of the SIMD's time, or else the limit's share of the waves' time
 */
public record Estimate(
        @Nullable Loop loop,
        double trips,
        double instructions,
        double cycles,
        double simdCycles,
        double matrixEfficiency,
        Limit limit,
        double limitShare) {
    /** What reports call a loop, or with null the whole wave. */
    public static String name(ControlFlow flow, @Nullable Loop loop) {
        if (loop == null) return "whole wave";
        Label label = flow.label(loop.header());
        return label == null ? "loop" : label.name();
    }
}
