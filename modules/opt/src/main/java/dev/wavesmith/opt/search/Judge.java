package dev.wavesmith.opt.search;

import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.predict.Predictor;
import dev.wavesmith.timing.predict.Profile;
import java.util.Random;

/**
 * Decides whether a change gains anything. A search finds the model's quirks as readily as real stalls, so a gain
 * counts only if it is still there with other figures, which the search never saw, and with fewer waves.
 */
final class Judge {
    static final double LEAST_GAIN = 0.01;

    private static final int TRIALS = 8;
    /** A trial multiplies or divides each figure that is not documented by up to this. */
    private static final double SPREAD = 1.4;
    /** Where a unit is the limit, all orders are alike but for how the run starts and ends. */
    private static final double NOISE = 0.005;

    private final Timings timings;

    Judge(Timings timings) {
        this.timings = timings;
    }

    /** The SIMD's cycles for an iteration of the part, or for the rest for a whole wave. */
    double cycles(Version version, int part) {
        return cycles(version, part, timings, version.profile());
    }

    /** Whether a unit is so busy that no other order of the part could gain enough. */
    boolean isSaturated(Version version, int part) {
        Predictor predictor = new Predictor(version.kernel(), timings, version.profile());
        return predictor.floor(version.loop(part)) > predictor.simdCycles(version.loop(part)) * (1 - LEAST_GAIN);
    }

    /** Whether no trial loses, and their mean gain is enough. */
    boolean survives(Version before, Version after, int part) {
        double sum = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double ratio = perturbed(after, part, trial) / perturbed(before, part, trial);
            if (ratio > 1 + NOISE) return false;
            sum += ratio;
        }
        return sum / TRIALS <= 1 - LEAST_GAIN;
    }

    private double perturbed(Version version, int part, int trial) {
        // Near seeds start with near numbers.
        Random random = new Random(new Random(trial).nextLong());
        Profile profile = version.profile().withLatenciesScaled(factor(random));
        Launch launch = profile.launch();
        if (trial == 0) profile = profile.with(launch.withWaves(Math.max(launch.groupWaves(), launch.waves() / 2)));
        return cycles(version, part, timings.scaled(_ -> factor(random)), profile);
    }

    private static double factor(Random random) {
        return StrictMath.pow(SPREAD, 2 * random.nextDouble() - 1);
    }

    private static double cycles(Version version, int part, Timings timings, Profile profile) {
        return new Predictor(version.kernel(), timings, profile).simdCycles(version.loop(part));
    }
}
