package dev.wavesmith.analysis.replay;

import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Each kernel's sums over the traces that are done. Thread-safe. */
final class Totals {
    private final Map<TracedKernel, KernelTally> tallies = new HashMap<>();

    synchronized KernelTally newTally(TracedKernel kernel, Family family) {
        KernelTally total =
                tallies.computeIfAbsent(kernel, _ -> new KernelTally(new KernelTally.Shared(kernel, family)));
        return new KernelTally(total.shared);
    }

    synchronized void add(TracedKernel kernel, KernelTally tally) {
        of(kernel).add(tally);
    }

    synchronized KernelTally of(TracedKernel kernel) {
        return Objects.requireNonNull(tallies.get(kernel));
    }
}
