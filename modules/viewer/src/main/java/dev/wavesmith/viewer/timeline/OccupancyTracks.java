package dev.wavesmith.viewer.timeline;

import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import dev.wavesmith.viewer.timeline.Timeline.Style;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** When waves lived anywhere on one shader engine: their number, and each one's life in its slot. */
final class OccupancyTracks implements TraceSink {
    private static final int NONE = -1;

    /** A wave slot, with the wave that is in it. */
    private static final class Slot {
        final SpanTrack lives;
        final SeriesTrack ofCu;
        long since;
        int kernel = NONE;

        Slot(SpanTrack lives, SeriesTrack ofCu) {
            this.lives = lives;
            this.ofCu = ofCu;
        }

        void vacate(long time) {
            if (kernel != NONE) lives.add(since, time, kernel);
            kernel = NONE;
        }
    }

    private final SpillFile file;
    private final TraceClock clock;
    private final SeriesTrack all;
    private final SortedMap<Integer, SeriesTrack> byCu = new TreeMap<>();
    private final List<SeriesTrack> byKernel = new ArrayList<>();
    private final Map<Integer, Slot> slots = new HashMap<>();
    private final Labels<Address> entries = new Labels<>();

    OccupancyTracks(SpillFile file, TraceClock clock) {
        this.file = file;
        this.clock = clock;
        this.all = new SeriesTrack(file);
    }

    @Override
    public Set<RecordKind> wants() {
        return Set.of(RecordKind.OCCUPANCY);
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slotNumber, boolean start, Address entry) {
        Slot slot = slots.get(Places.slotIndex(cu, simd, slotNumber));
        if (slot == null) {
            slot = new Slot(new SpanTrack(file), byCu.computeIfAbsent(cu, _ -> new SeriesTrack(file)));
            slots.put(Places.slotIndex(cu, simd, slotNumber), slot);
        }
        // A wave from before the trace is announced only when it ends, as one that started at 0.
        boolean fromBefore = start && time == 0;
        long at = fromBefore ? 0 : clock.advance(time);
        if (slot.kernel != NONE) count(slot, at, -1);
        slot.vacate(at);
        if (!start) return;
        slot.since = at;
        slot.kernel = entries.of(entry);
        if (slot.kernel == byKernel.size()) byKernel.add(new SeriesTrack(file));
        if (!fromBefore) count(slot, at, 1);
        else for (SeriesTrack count : List.of(all, slot.ofCu, byKernel.get(slot.kernel))) count.addThroughout(1);
    }

    @Override
    public void finished(TraceReport report) {
        for (Slot slot : slots.values()) {
            slot.vacate(clock.end());
            slot.lives.close();
        }
        all.close();
        byCu.values().forEach(SeriesTrack::close);
        byKernel.forEach(SeriesTrack::close);
    }

    /** The addresses at which waves started, in the order of the spans' labels. */
    List<Address> entries() {
        return entries.all();
    }

    /** {@code kernels} names the {@link #entries}. */
    List<Row> countRows(Places places, List<String> kernels) {
        if (slots.isEmpty()) return List.of();
        List<Row> rows = new ArrayList<>(List.of(Row.plot("all waves", "waves", all)));
        SequencedMap<String, SeriesTrack> named = new LinkedHashMap<>();
        byCu.forEach((cu, series) -> named.put(places.cu(cu), series));
        rows.addAll(Row.heat("waves", named));
        for (int kernel = 0; kernels.size() > 1 && kernel < kernels.size(); kernel++)
            rows.add(Row.plot(kernels.get(kernel), "waves", byKernel.get(kernel)));
        return rows;
    }

    /** For each compute unit, a row for each slot. */
    SortedMap<Integer, List<Row>> lifeRows() {
        SortedMap<Integer, List<Row>> rows = new TreeMap<>();
        new TreeMap<>(slots)
                .forEach((index, slot) -> rows.computeIfAbsent(Places.cuOf(index), _ -> new ArrayList<>())
                        .add(Row.of(Places.simd(index), Places.slot(index), Style.THIN, slot.lives)));
        return rows;
    }

    private void count(Slot slot, long time, int change) {
        all.add(time, change);
        slot.ofCu.add(time, change);
        byKernel.get(slot.kernel).add(time, change);
    }
}
