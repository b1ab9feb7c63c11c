package dev.wavesmith.timing.predict;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Program;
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
    private static final int MOST_STEPS = 32_000_000;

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

    /** One loop by itself, or with null one wave on the likely path, whatever routes the profile has. */
    public Estimate estimate(@Nullable Loop loop, int iterations) {
        if (loop != null) return run(loop, iterations).estimate(loop, profile.trips(flow, loop));
        return runThrough().estimate(null, Double.NaN);
    }

    private Run runThrough() {
        return new Run(flow, program, profile.launch().oneRound(), List.of(routes.through()));
    }

    private Run run(Loop loop, int iterations) {
        if ((long) loop.nodes().length * iterations * profile.launch().waves() > MOST_STEPS) {
            throw new InputException(iterations + " iterations of a loop of "
                    + Texts.count(loop.nodes().length, "block") + " are too many to run; give fewer");
        }
        return new Run(flow, program, profile.launch().oneRound(), List.of(routes.round(loop, iterations)));
    }

    private Prediction alongRoutes() {
        Run run = new Run(flow, program, profile.launch(), profile.routes());
        List<Estimate> loops = new ArrayList<>();
        for (Loop loop : flow.loops().all()) {
            if (run.laps().passes(loop) > 0)
                loops.add(run.estimate(loop, run.laps().trips(loop)));
        }
        return new Prediction(run.estimate(null, Double.NaN), loops, run, Map.of());
    }

    private Prediction loopByLoop(int iterations) {
        Run whole = runThrough();
        List<Estimate> loops = new ArrayList<>();
        Map<Loop, Run> runs = new HashMap<>();
        for (Loop loop : flow.loops().all()) {
            if (profile.visits(loop.header()) == 0) continue;
            Run run = run(loop, iterations);
            runs.put(loop, run);
            loops.add(run.estimate(loop, profile.trips(flow, loop)));
        }
        return new Prediction(whole.estimate(null, Double.NaN), loops, whole, runs);
    }
}
