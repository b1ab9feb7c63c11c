package dev.wavesmith.viewer.timeline;

import dev.wavesmith.analysis.regions.MarkerListener;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import dev.wavesmith.viewer.timeline.Timeline.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The markers of one trace: for each wave slot, a track for each depth of regions and one for points. */
final class RegionTracks implements MarkerListener {
    /** Regions that are nested deeper count in the flame graph, but get no row. */
    private static final int DEEPEST = 16;

    private static final int POINTS = DEEPEST;

    private final SpillFile file;
    private final Labels<String> labels = new Labels<>();
    private final SortedMap<Integer, @Nullable SpanTrack[]> slots = new TreeMap<>();

    RegionTracks(SpillFile file) {
        this.file = file;
    }

    @Override
    public void region(MarkedWave wave, int depth, String name, long begin, long end) {
        if (depth < DEEPEST) track(wave, depth).add(begin, end, labels.of(name));
    }

    @Override
    public void point(MarkedWave wave, String name, long time) {
        track(wave, POINTS).add(time, time, labels.of(name));
    }

    void close() {
        for (@Nullable SpanTrack[] tracks : slots.values()) {
            for (SpanTrack track : tracks) {
                if (track != null) track.close();
            }
        }
    }

    List<String> labels() {
        return labels.all();
    }

    /** The rows of one slot, of which the first has this name. */
    List<Row> rows(int slotIndex, String name) {
        List<Row> rows = new ArrayList<>();
        for (SpanTrack track : slots.getOrDefault(slotIndex, new SpanTrack[0])) {
            if (track != null) rows.add(Row.of(Places.simd(slotIndex), rows.isEmpty() ? name : "", Style.SPAN, track));
        }
        return rows;
    }

    SortedMap<Integer, List<Row>> rowsByCu() {
        SortedMap<Integer, List<Row>> rows = new TreeMap<>();
        for (int index : slots.keySet())
            rows.computeIfAbsent(Places.cuOf(index), _ -> new ArrayList<>()).addAll(rows(index, Places.slot(index)));
        return rows;
    }

    private SpanTrack track(MarkedWave wave, int level) {
        @Nullable
        SpanTrack[] tracks = slots.computeIfAbsent(
                Places.slotIndex(wave.cu(), wave.simd(), wave.slot()), _ -> new SpanTrack[POINTS + 1]);
        SpanTrack track = tracks[level];
        if (track == null) tracks[level] = track = new SpanTrack(file);
        return track;
    }
}
