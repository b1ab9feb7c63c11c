package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.Holdup;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.WaitLink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Moves each cycle to the instruction that is to blame for it, so that a change shows where it was made and not where
 * a wave happened to notice. The sum stays the same.
 */
final class Charges {
    private final Map<Executed, double[]> byCause = new HashMap<>();
    private final Map<Executed, List<WaitLink>> links = new HashMap<>();

    /** {@code weight} is what one cycle spent in a region counts for. */
    Charges(KernelRun run, ToDoubleFunction<Region> weight) {
        for (WaitLink link : run.links())
            links.computeIfAbsent(link.waiter(), _ -> new ArrayList<>()).add(link);
        for (Executed each : run.instructions()) {
            double factor = weight.applyAsDouble(each.region());
            for (Cause cause : Cause.ALL)
                charge(each, cause, factor * each.cycles().total(cause));
        }
        for (Holdup holdup : run.holdups()) {
            double cycles = weight.applyAsDouble(holdup.barrier().region()) * holdup.cycles();
            charge(holdup.barrier(), Cause.BARRIER, -cycles);
            charge(holdup.at(), holdup.cause(), cycles);
        }
    }

    /** By the ordinal of the cause; all zero for no instruction. */
    double[] of(@Nullable Executed instruction) {
        return byCause.computeIfAbsent(instruction, _ -> new double[Cause.ALL.size()]);
    }

    private void charge(Executed at, Cause cause, double cycles) {
        if (cycles == 0) return;
        if (!cause.isBlamed()) {
            of(at)[cause.ordinal()] += cycles;
            return;
        }
        for (WaitLink link : links.getOrDefault(at, List.of())) {
            if (link.cause() == cause)
                of(link.operation())[cause.ordinal()] +=
                        cycles * link.cycles() / at.cycles().total(cause);
        }
    }
}
