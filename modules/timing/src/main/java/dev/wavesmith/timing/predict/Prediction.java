package dev.wavesmith.timing.predict;

import dev.wavesmith.isa.graph.Loop;
import java.util.List;
import java.util.Optional;

/**
 * A kernel's predicted cycles.
 *
 * @param wave a whole wave. Unless the profile has routes, it passes each loop once.
 * @param loops in the order of their headers, without those that a trace shows never ran
 * @param runs the model's runs that these come from: first the whole wave's, then any of single loops, outermost first
 */
public record Prediction(Estimate wave, List<Estimate> loops, List<Run> runs) {
    public Optional<Estimate> of(Loop loop) {
        return loops.stream().filter(estimate -> loop.equals(estimate.loop())).findFirst();
    }

    /** The run that says most of a block: that of the innermost loop in which it ran. */
    public Optional<Run> runOf(int block) {
        return runs.reversed().stream()
                .filter(run -> run.laps().visits(block) > 0)
                .findFirst();
    }
}
