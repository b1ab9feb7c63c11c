package dev.wavesmith.bench;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.predict.Laps;
import dev.wavesmith.timing.predict.Prediction;
import dev.wavesmith.timing.predict.Profile;
import org.jspecify.annotations.Nullable;

/**
 * A real kernel's predicted cycles, in the three ways that {@code predict} can be run. A kernel with one wave has none
 * to take a profile from, and NaN for what needs one.
 *
 * @param withWaves given only how many waves really shared a SIMD
 * @param blockError with a trace, the errors of the blocks' mean times, added up over all visits without their signs,
 *     as a share of the time
 */
record Score(
        double untraced,
        double withWaves,
        double traced,
        @Nullable Laps blocks,
        double blockError) {
    static Score of(RealKernel real, Timings timings) {
        Launch told = real.fitting().withWaves(real.launched().waves());
        double untraced = real.cycles(real.predict(timings, Profile.untraced(real.fitting())));
        double withWaves = real.cycles(real.predict(timings, Profile.untraced(told)));
        if (real.known().waves().isEmpty()) return new Score(untraced, withWaves, Double.NaN, null, Double.NaN);
        Prediction traced = real.predict(timings, real.profile(timings));
        Laps blocks = traced.whole().laps();
        return new Score(untraced, withWaves, real.cycles(traced), blocks, blockError(real, blocks));
    }

    private static double blockError(RealKernel real, Laps modelled) {
        ControlFlow flow = real.kernel().flow();
        Laps measured = real.scored().laps();
        double error = 0;
        double total = 0;
        for (int block = 0; block < flow.blockCount(); block++) {
            error += measured.visits(block) * Math.abs(modelled.blockCycles(block) - measured.blockCycles(block));
            total += measured.visits(block) * measured.blockCycles(block);
        }
        return error / total;
    }
}
