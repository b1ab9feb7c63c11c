package dev.wavesmith.analysis.predict;

import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.isa.Target;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds kernels in a capture, and records their waves. */
public final class Recordings {
    /** Of a dispatch, no more instructions than this are kept. */
    static final int MOST_RECORDS = 4_000_000;

    private Recordings() {}

    /** One for each kernel that has waves with code in the dispatch. */
    public static List<Recording> of(Dispatch dispatch, Target target, int waveSize) {
        return track(dispatch).values().stream()
                .map(tracks -> Recording.of(tracks, target, waveSize))
                .toList();
    }

    private static Map<TracedKernel, List<Track>> track(Dispatch dispatch) {
        List<Trace> largestFirst = new ArrayList<>(dispatch.traces());
        largestFirst.sort(Comparator.comparingLong(Trace::bytes).reversed());
        Map<TracedKernel, List<Track>> byKernel = new LinkedHashMap<>();
        long room = MOST_RECORDS;
        for (Trace trace : largestFirst) {
            Tracker tracker = new Tracker(trace.engine(), room);
            trace.decodeInto(tracker).run();
            for (Track track : tracker.tracks) {
                if (track.size > 0)
                    byKernel.computeIfAbsent(track.wave.kernel(), _ -> new ArrayList<>())
                            .add(track);
                room -= track.size;
            }
            if (tracker.isFull()) break;
        }
        return byKernel;
    }
}
