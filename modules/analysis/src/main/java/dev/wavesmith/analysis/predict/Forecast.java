package dev.wavesmith.analysis.predict;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.Accuracy;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.predict.Estimate;
import dev.wavesmith.timing.predict.Prediction;
import dev.wavesmith.timing.predict.Predictor;
import dev.wavesmith.timing.predict.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A kernel's prediction, with all that it rests on. */
public record Forecast(Kernel kernel, Profile profile, Prediction prediction) {
    /** A loop that runs by itself does so many iterations. */
    public static Forecast of(Kernel kernel, Profile profile, int iterations) {
        return new Forecast(
                kernel, profile, new Predictor(kernel, Timings.of(kernel.target()), profile).predict(iterations));
    }

    Optional<Accuracy> accuracy() {
        return Accuracy.of(kernel.target(), profile.given());
    }

    /** So many of the costliest loops, in the order of the code, and then the whole wave. */
    List<Estimate> estimates(int mostLoops) {
        List<Estimate> shown = new ArrayList<>(prediction.loops().stream()
                .sorted(Comparator.comparingDouble(this::cost).reversed())
                .limit(mostLoops)
                .sorted(Comparator.comparingInt(Forecast::firstBlock))
                .toList());
        shown.add(prediction.wave());
        return shown;
    }

    private double cost(Estimate estimate) {
        return estimate.cycles() * (profile.isTraced() ? profile.visits(firstBlock(estimate)) : 1);
    }

    static int firstBlock(Estimate estimate) {
        Loop loop = estimate.loop();
        return loop == null ? 0 : loop.header();
    }
}
