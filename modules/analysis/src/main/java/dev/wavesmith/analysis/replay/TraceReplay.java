package dev.wavesmith.analysis.replay;

import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Event;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays one trace, and hands its tallies over when the trace ends. Only a few figures stay. */
final class TraceReplay implements TraceSink {
    record Share(long waves, long cycles) {
        Share plus(Share other) {
            return new Share(waves + other.waves, cycles + other.cycles);
        }
    }

    /** The kernels that left records, in the order in which they first did. */
    final Map<TracedKernel, Share> shares = new LinkedHashMap<>();

    final Map<Address, TracedKernel> kernels = new HashMap<>();
    final Map<Address, Event.Dispatch> settings = new LinkedHashMap<>();
    final Map<Address, Launches> launches = new HashMap<>();

    private final Trace trace;
    private final Totals totals;
    private final Horizon horizon;
    private final Map<TracedKernel, KernelTally> tallies = new LinkedHashMap<>();
    private final Map<Address, Launches.Follower> followers = new HashMap<>();
    private @Nullable Backlog backlog;

    TraceReplay(Trace trace, Totals totals) {
        this.trace = trace;
        this.totals = totals;
        this.horizon = new Horizon(trace);
    }

    @Override
    public Set<RecordKind> wants() {
        return Set.of(RecordKind.INSTRUCTIONS, RecordKind.OCCUPANCY, RecordKind.EVENTS);
    }

    @Override
    public void waveBegan(Wave wave) {
        kernels.putIfAbsent(wave.entry(), wave.kernel());
        horizon.begin(wave);
        if (backlog != null && backlog.restartsClock(wave)) settle(backlog);
    }

    @Override
    public void instructions(Wave wave, Records records) {
        if (backlog == null) backlog = new Backlog(trace, horizon);
        KernelTally tally = tallies.get(wave.kernel());
        if (tally == null) {
            tally = totals.newTally(wave.kernel(), trace.family());
            tallies.put(wave.kernel(), tally);
        }
        backlog.add(wave, tally, records);
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        horizon.end(wave);
        if (backlog != null) backlog.end(wave, end);
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        if (start) horizon.launch(cu, simd, slot, time);
        followers.computeIfAbsent(entry, _ -> new Launches.Follower()).follow(time, cu, simd, start);
    }

    @Override
    public void event(Event event) {
        if (!(event instanceof Event.Dispatch dispatch)) return;
        settings.putIfAbsent(dispatch.entry(), dispatch);
        Launches.Follower follower = followers.get(dispatch.entry());
        if (follower != null) follower.relaunch();
    }

    @Override
    public void finished(TraceReport report) {
        if (backlog != null) settle(backlog);
        backlog = null;
        tallies.forEach((kernel, tally) -> {
            shares.put(kernel, new Share(tally.waves.count(), tally.waves.cycles()));
            totals.add(kernel, tally);
        });
        tallies.clear();
        followers.forEach((entry, follower) -> launches.put(entry, follower.finish()));
        followers.clear();
    }

    private void settle(Backlog parts) {
        parts.drain();
        tallies.values().forEach(KernelTally::settle);
    }
}
