package dev.wavesmith.timing.predict;

import dev.wavesmith.isa.graph.Loop;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's predicted cycles.
 *
 * @param wave a whole wave. Unless the profile has routes, it passes each loop once.
 * @param loops in the order of their headers, without those that a trace shows never ran
 * @param whole the run behind {@code wave}
 * @param ofLoops the runs of those loops that ran by themselves
 */
public record Prediction(Estimate wave, List<Estimate> loops, Run whole, Map<Loop, Run> ofLoops) {
    public Optional<Estimate> of(Loop loop) {
        return loops.stream().filter(estimate -> loop.equals(estimate.loop())).findFirst();
    }

    /** The run that says most of the blocks whose innermost loop this is. */
    public Run runOf(@Nullable Loop loop) {
        return loop == null ? whole : ofLoops.getOrDefault(loop, whole);
    }
}
