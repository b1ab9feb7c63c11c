package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Decoded;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Results;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The costs of a capture's kernels.
 *
 * @param kernels the costliest first
 */
public record Hotspots(List<KernelProfile> kernels, Health health) {
    private record Appearances(Family family, List<Dispatch> dispatches) {}

    public static Hotspots of(Capture capture) {
        return of(capture, new KernelFilter(Glob.ALL), Runtime.getRuntime().availableProcessors());
    }

    /** Throws an {@link InputException} if the capture has kernels, but none that {@code filter} wants. */
    public static Hotspots of(Capture capture, KernelFilter filter, int threads) {
        Map<TracedKernel, Tally> totals = new HashMap<>();
        Results<Collector> results = capture.decode(
                threads,
                _ -> new Collector(filter, (kernel, tally) -> {
                    synchronized (totals) {
                        totals.computeIfAbsent(kernel, Tally::new).add(tally);
                    }
                }));
        Map<TracedKernel, Appearances> appearances = appearances(results);
        filter.requireMatch();
        List<KernelProfile> kernels = new ArrayList<>();
        appearances.forEach((kernel, seen) -> {
            Tally tally = totals.get(kernel);
            if (tally != null) kernels.add(KernelProfile.of(kernel, seen.family, seen.dispatches, tally));
        });
        kernels.sort(Comparator.comparingLong(kernel -> -kernel.budget().total()));
        return new Hotspots(kernels, results.health());
    }

    /** In the order of the capture, so that nothing depends on which thread finished first. */
    private static Map<TracedKernel, Appearances> appearances(Results<Collector> results) {
        Map<TracedKernel, Appearances> all = new LinkedHashMap<>();
        for (Dispatch dispatch : results.dispatches()) {
            for (Decoded<Collector> decoded : results.traces(dispatch)) {
                for (TracedKernel kernel : decoded.sink().kernels()) {
                    List<Dispatch> seen = all.computeIfAbsent(
                                    kernel, _ -> new Appearances(decoded.trace().family(), new ArrayList<>()))
                            .dispatches;
                    if (seen.isEmpty() || !seen.getLast().equals(dispatch)) seen.add(dispatch);
                }
            }
        }
        return all;
    }
}
