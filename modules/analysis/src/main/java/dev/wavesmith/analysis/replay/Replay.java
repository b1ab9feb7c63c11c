package dev.wavesmith.analysis.replay;

import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Decoded;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Results;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Event;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a capture's kernels did.
 *
 * @param kernels the one with the most cycles first
 */
public record Replay(List<KernelRun> kernels, Health health) {
    public static Replay of(Capture capture) {
        return of(capture, new KernelFilter(Glob.ALL), Runtime.getRuntime().availableProcessors());
    }

    /** Throws an {@link InputException} if the capture has kernels, but none that {@code filter} wants. */
    public static Replay of(Capture capture, KernelFilter filter, int threads) {
        Totals totals = new Totals();
        Results<TraceReplay> results = capture.decode(threads, trace -> new TraceReplay(trace, totals));

        // In the order of the capture, so that nothing depends on which thread finished first.
        Map<TracedKernel, List<DispatchRun>> dispatches = new LinkedHashMap<>();
        for (Dispatch dispatch : results.dispatches()) {
            List<TraceReplay> traces =
                    results.traces(dispatch).stream().map(Decoded::sink).toList();
            runs(dispatch, traces)
                    .forEach((kernel, run) -> dispatches
                            .computeIfAbsent(kernel, _ -> new ArrayList<>())
                            .add(run));
        }
        List<KernelRun> kernels = new ArrayList<>();
        dispatches.forEach((kernel, runs) -> {
            if (filter.test(kernel)) kernels.add(new KernelRun(totals.of(kernel), runs));
        });
        filter.requireMatch();
        kernels.sort(Comparator.comparingLong(kernel -> -kernel.cycles().total()));
        return new Replay(kernels, results.health());
    }

    private static Map<TracedKernel, DispatchRun> runs(Dispatch dispatch, List<TraceReplay> traces) {
        Map<Address, TracedKernel> kernels = new HashMap<>();
        for (TraceReplay trace : traces) trace.kernels.forEach(kernels::putIfAbsent);

        Map<TracedKernel, Launches> launches = new HashMap<>();
        Map<TracedKernel, Event.Dispatch> settings = new HashMap<>();
        Map<TracedKernel, TraceReplay.Share> shares = new LinkedHashMap<>();
        for (TraceReplay trace : traces) {
            trace.launches.forEach((entry, more) -> launches.merge(kernels.get(entry), more, Launches::plus));
            trace.settings.forEach((entry, setting) -> settings.putIfAbsent(kernels.get(entry), setting));
            trace.shares.forEach((kernel, share) -> shares.merge(kernel, share, TraceReplay.Share::plus));
        }
        Map<TracedKernel, DispatchRun> runs = new LinkedHashMap<>();
        shares.forEach((kernel, share) -> runs.put(
                kernel,
                new DispatchRun(
                        dispatch.number(),
                        share.waves(),
                        share.cycles(),
                        launches.getOrDefault(kernel, Launches.NONE),
                        settings.get(kernel))));
        return runs;
    }
}
