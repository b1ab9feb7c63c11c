package dev.wavesmith.viewer.timeline;

import dev.wavesmith.analysis.flow.Program;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.analysis.regions.MarkerListener;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.viewer.timeline.Timeline.Group;
import dev.wavesmith.viewer.timeline.Timeline.Tab;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;

/** The timeline of one dispatch. Feed it each trace's records and markers, then {@link #finish} it. */
public final class DispatchTracks {
    /** A wave, by the index of its trace and its number there. */
    public record WaveId(int trace, long number) {
        /** As the page writes it in a URL. */
        @Override
        public String toString() {
            return trace + "." + number;
        }
    }

    private final SpillFile file;
    private final Dispatch dispatch;
    private final List<TraceTracks> traces = new ArrayList<>();
    private final IdentityHashMap<Trace, TraceTracks> byTrace = new IdentityHashMap<>();

    public DispatchTracks(SpillFile file, Dispatch dispatch) {
        this.file = file;
        this.dispatch = dispatch;
        Map<TracedKernel, Program> programs = new ConcurrentHashMap<>();
        for (Trace trace : dispatch.traces()) {
            Ops ops = new Ops(kernel -> programs.computeIfAbsent(
                    kernel, _ -> new Program(kernel, trace.family().generation())));
            traces.add(new TraceTracks(file, trace, ops));
            byTrace.put(trace, traces.getLast());
        }
    }

    public TraceSink sinkFor(Trace trace) {
        return tracksOf(trace).sink();
    }

    /** Whether any wave wrote what may be markers. */
    public boolean hasShaderData() {
        return traces.stream().anyMatch(TraceTracks::hasShaderData);
    }

    public MarkerListener listenerFor(Trace trace) {
        return tracksOf(trace).regions;
    }

    /** Ends the writing. {@code rowOf} says where an instruction stands in the listing. */
    public Timeline finish(ToIntFunction<Spot> rowOf, List<String> counterNames) {
        List<Group> groups = new ArrayList<>();
        List<Lane> lanes = new ArrayList<>();
        long begin = Long.MAX_VALUE;
        long end = 0;
        for (int index = 0; index < traces.size(); index++) {
            TraceTracks trace = traces.get(index);
            trace.regions.close();
            trace.waves.ops().assignRows(rowOf);
            groups.addAll(trace.groups(index, dispatch.code(), counterNames));
            lanes.addAll(trace.waves.lanes());
            begin = Math.min(begin, trace.clock.begin());
            end = Math.max(end, trace.clock.end());
        }
        file.seal();
        groups.add(new Group(Tab.OVERVIEW, "", -1, List.of(), StatesTrack.row("all traced waves", lanes)));
        return new Timeline("cycles", Math.min(begin, end), end, groups);
    }

    /** For each row of the listing that ran, the first wave to run it. */
    public Map<Integer, WaveId> firstRuns() {
        Map<Integer, WaveId> first = new HashMap<>();
        for (int index = 0; index < traces.size(); index++) {
            Ops ops = traces.get(index).waves.ops();
            for (int op = 0; op < ops.count(); op++)
                first.putIfAbsent(ops.row(op), new WaveId(index, ops.get(op).firstWave()));
        }
        return first;
    }

    /** The number of traced waves in each trace. */
    public List<Long> waveCounts() {
        return traces.stream().map(trace -> trace.waves.waves()).toList();
    }

    /** How often the clock of any one trace started again, at most. */
    public int restarts() {
        return traces.stream().mapToInt(trace -> trace.clock.restarts()).max().orElse(0);
    }

    public Optional<WavePage> wave(WaveId wave, int page) {
        if (wave.trace >= traces.size()) return Optional.empty();
        TraceTracks trace = traces.get(wave.trace);
        return trace.waves.wave(wave.number, page, trace.places);
    }

    private TraceTracks tracksOf(Trace trace) {
        return Objects.requireNonNull(byTrace.get(trace));
    }
}
