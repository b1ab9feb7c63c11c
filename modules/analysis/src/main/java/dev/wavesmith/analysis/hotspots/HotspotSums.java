package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@link Hotspots} in the making, for a caller that does the decoding itself and has other sinks to feed. */
public final class HotspotSums {
    private record Appearances(Family family, List<Dispatch> dispatches) {}

    private final KernelFilter filter;
    private final Map<TracedKernel, Tally> totals = new HashMap<>();
    private final IdentityHashMap<Trace, Collector> collectors = new IdentityHashMap<>();

    public HotspotSums(KernelFilter filter) {
        this.filter = filter;
    }

    public synchronized TraceSink sinkFor(Trace trace) {
        Collector collector = new Collector(filter, this::add);
        collectors.put(trace, collector);
        return collector;
    }

    /** Throws an {@link InputException} if the decoded dispatches have kernels, but none that the filter wants. */
    public synchronized Hotspots hotspots(List<Dispatch> dispatches, Health health) {
        filter.requireMatch();
        List<KernelProfile> kernels = new ArrayList<>();
        appearances(dispatches).forEach((kernel, seen) -> {
            Tally tally = totals.get(kernel);
            if (tally != null) kernels.add(KernelProfile.of(kernel, seen.family, seen.dispatches, tally));
        });
        kernels.sort((one, other) ->
                Long.compare(other.budget().total(), one.budget().total()));
        return new Hotspots(kernels, health);
    }

    private synchronized void add(TracedKernel kernel, Tally tally) {
        totals.computeIfAbsent(kernel, Tally::new).add(tally);
    }

    /** In the order of the capture, so that nothing depends on which thread finished first. */
    private Map<TracedKernel, Appearances> appearances(List<Dispatch> dispatches) {
        Map<TracedKernel, Appearances> all = new LinkedHashMap<>();
        for (Dispatch dispatch : dispatches) {
            Set<TracedKernel> inDispatch = new HashSet<>();
            for (Trace trace : dispatch.traces()) {
                Collector collector = collectors.get(trace);
                if (collector == null) throw new IllegalStateException(trace.name() + " was not decoded");
                for (TracedKernel kernel : collector.kernels()) {
                    List<Dispatch> seen = all.computeIfAbsent(
                                    kernel, _ -> new Appearances(trace.family(), new ArrayList<>()))
                            .dispatches;
                    if (inDispatch.add(kernel)) seen.add(dispatch);
                }
            }
        }
        return all;
    }
}
