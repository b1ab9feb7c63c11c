package dev.wavesmith.analysis.predict;

import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Records the waves of a dispatch. */
public final class Recordings {
    /** Of a dispatch, about so many instructions are kept. */
    static final int MOST_RECORDS = 4_000_000;

    private Recordings() {}

    /** One for each wanted kernel that has waves with code there. The largest traces are read first. */
    public static List<Recording> of(Dispatch dispatch, Predicate<TracedKernel> wanted) {
        List<Trace> largestFirst = new ArrayList<>(dispatch.traces());
        largestFirst.sort(Comparator.comparingLong(Trace::bytes).reversed());
        Map<TracedKernel, List<Track>> byKernel = new LinkedHashMap<>();
        long room = MOST_RECORDS;
        for (Trace trace : largestFirst) {
            Tracker tracker = new Tracker(trace.engine(), wanted, room);
            trace.decodeInto(tracker).run();
            for (Track track : tracker.tracks) {
                if (track.size > 0)
                    byKernel.computeIfAbsent(track.wave.kernel(), _ -> new ArrayList<>())
                            .add(track);
                room -= track.size;
            }
            // What little room is left would only add waves that are cut off.
            if (tracker.isFull() || room < MOST_RECORDS / 2) break;
        }
        return byKernel.values().stream()
                .map(tracks ->
                        Recording.of(tracks, largestFirst.getFirst().family().generation()))
                .filter(recording -> !recording.waves().isEmpty())
                .toList();
    }
}
