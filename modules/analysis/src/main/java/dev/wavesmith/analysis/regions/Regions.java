package dev.wavesmith.analysis.regions;

import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Results;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.code.CodeSource;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * The markers of a capture.
 *
 * @param kernels the one whose marked waves lived longest first; those without markers are there too
 */
public record Regions(List<KernelRegions> kernels, Health health) {
    private record Context(CodeSource code, TraceFacts facts) {}

    public static Regions of(Capture capture, KernelFilter filter, int threads) {
        return of(capture, filter, threads, _ -> MarkerListener.NONE);
    }

    /** Also tells each trace's listener of its single markers. */
    public static Regions of(
            Capture capture, KernelFilter filter, int threads, Function<Trace, MarkerListener> listeners) {
        IdentityHashMap<Trace, Context> contexts = new IdentityHashMap<>();
        for (Dispatch dispatch : capture.dispatches()) {
            for (Trace trace : dispatch.traces())
                contexts.put(trace, new Context(dispatch.code(), new TraceFacts(trace, listeners.apply(trace))));
        }
        Regions first = read(capture, contexts, filter, threads);
        boolean again = false;
        for (Context context : contexts.values()) again |= context.facts.settle();
        return again ? read(capture, contexts, filter, threads) : first;
    }

    /** The kernels whose waves wrote markers. */
    public List<KernelRegions> marked() {
        return kernels.stream().filter(kernel -> kernel.records() > 0).toList();
    }

    /** A line for each thing that is wrong with the markers themselves. */
    public List<String> warnings() {
        List<String> lines = new ArrayList<>();
        for (KernelRegions kernel : kernels) {
            String name = KernelFilter.shortName(kernel.kernel().name());
            kernel.irregularities().forEach((kind, count) -> lines.add(name + ": " + kind.describe(count)));
        }
        if (!marked().isEmpty()) return lines;
        boolean instrumented =
                kernels.stream().anyMatch(kernel -> !kernel.funcmap.markers().isEmpty());
        lines.add(
                instrumented
                        ? "the code has markers, but no wave wrote one; only CUs 0 and 1 do, unless built with --scope-cu"
                        : "the capture has no markers; build the kernel with `wavesmith cc`");
        return lines;
    }

    private static Regions read(
            Capture capture, IdentityHashMap<Trace, Context> contexts, KernelFilter filter, int threads) {
        Map<TracedKernel, KernelRegions> totals = new HashMap<>();
        Results<RegionCollector> results = capture.decode(threads, trace -> {
            Context context = Objects.requireNonNull(contexts.get(trace));
            return new RegionCollector(context.code, trace.family(), context.facts, filter, part -> {
                synchronized (totals) {
                    KernelRegions sum = totals.putIfAbsent(part.kernel(), part);
                    if (sum != null) sum.add(part);
                }
            });
        });
        filter.requireMatch();
        // In the order of the capture, so that nothing depends on which thread finished first.
        List<KernelRegions> kernels = new ArrayList<>();
        for (RegionCollector collector : results.sinks()) {
            for (TracedKernel kernel : collector.kernels()) {
                if (totals.containsKey(kernel)) kernels.add(totals.remove(kernel));
            }
        }
        kernels.sort(Comparator.comparingLong(KernelRegions::cycles).reversed());
        return new Regions(kernels, results.health());
    }
}
