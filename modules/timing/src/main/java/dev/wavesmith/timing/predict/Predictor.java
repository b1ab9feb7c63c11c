package dev.wavesmith.timing.predict;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Itinerary;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.model.Program;
import dev.wavesmith.timing.model.Simd;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the model runs. If the profile has the waves' routes, one run follows them from start to end. Otherwise
 * each loop runs by itself, on its likely path.
 */
public final class Predictor {
    /** Enough that starting and ending count for little. */
    public static final int ITERATIONS = 32;

    /** The blocks that all waves of a run may pass; each leaves its time in memory. */
    private static final int MOST_STEPS = 16_000_000;

    private final ControlFlow flow;
    private final Profile profile;
    private final Program program;
    private final Routes routes;

    public Predictor(Kernel kernel, Timings timings, Profile profile) {
        this.flow = kernel.flow();
        this.profile = profile;
        this.program = Program.of(kernel, timings, profile::latency);
        this.routes = new Routes(flow, profile);
    }

    public Prediction predict() {
        return predict(ITERATIONS);
    }

    /** A loop that runs by itself does so many iterations. */
    public Prediction predict(int iterations) {
        return profile.routes().isEmpty() ? loopByLoop(iterations) : alongRoutes();
    }

    /**
     * {@link Estimate#simdCycles} of one loop by itself, or with null of a wave on the likely path, whatever routes the
     * profile has.
     */
    public double simdCycles(@Nullable Loop loop) {
        Itinerary itinerary = loop == null ? through() : Itinerary.pooled(routes.round(loop), ITERATIONS);
        Laps laps = new Laps(flow, Simd.run(program, profile.launch().oneRound(), itinerary, null));
        return Math.max(floor(loop), (double) Math.max(1, laps.span(loop)) / laps.passes(loop));
    }

    /** How many of those cycles its busiest unit works. No order of the same instructions can take fewer. */
    public double floor(@Nullable Loop loop) {
        Itinerary once = loop == null ? through() : Itinerary.rounds(routes.round(loop), 1);
        return new Run(flow, program, new Launch(1, 1, 1, profile.launch().simds()), once).busiestCycles();
    }

    private Itinerary through() {
        return Itinerary.of(List.of(routes.through()));
    }

    private Prediction alongRoutes() {
        Run run = new Run(flow, program, profile.launch(), Itinerary.of(profile.routes()));
        List<Estimate> loops = new ArrayList<>();
        for (Loop loop : flow.loops().all()) {
            if (run.laps().passes(loop) > 0)
                loops.add(run.estimate(loop, run.laps().trips(loop)));
        }
        return new Prediction(run.estimate(null, Double.NaN), loops, run, Map.of());
    }

    private Prediction loopByLoop(int iterations) {
        Launch launch = profile.launch().oneRound();
        Run whole = new Run(flow, program, launch, through());
        List<Estimate> loops = new ArrayList<>();
        Map<Loop, Run> runs = new HashMap<>();
        for (Loop loop : flow.loops().all()) {
            if (profile.visits(loop.header()) == 0) continue;
            int[] round = routes.round(loop);
            if ((long) round.length * iterations * launch.waves() > MOST_STEPS) {
                throw new InputException(iterations + " iterations of a loop of " + Texts.count(round.length, "block")
                        + " are too many to run; give fewer");
            }
            // The steady state is as plain from so many iterations in all as from so many of each wave.
            int share = Math.max(iterations / launch.waves(), Math.min(iterations, ITERATIONS));
            Run steady = new Run(flow, program, launch, Itinerary.pooled(round, share));
            // Real waves all make the same trips, which decides how many iterations are slow ones.
            Laps even = launch.waves() == 1
                    ? steady.laps()
                    : new Laps(flow, Simd.run(program, launch, Itinerary.rounds(round, iterations), null));
            runs.put(loop, steady);
            loops.add(steady.estimate(loop, profile.trips(flow, loop), even.medianCycles(loop)));
        }
        return new Prediction(whole.estimate(null, Double.NaN), loops, whole, runs);
    }
}
