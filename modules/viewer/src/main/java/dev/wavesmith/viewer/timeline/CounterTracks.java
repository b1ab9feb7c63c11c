package dev.wavesmith.viewer.timeline;

import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The performance counters of one trace: each unit's samples, and the sum of all units' latest. */
final class CounterTracks implements TraceSink {
    private static final int COUNTERS_IN_BANK = 4;
    private static final String COUNTS = "in a sample";

    private record Counter(SeriesTrack sum, SortedMap<Integer, SeriesTrack> byCu) {}

    private final SpillFile file;
    private final TraceClock clock;
    private final SortedMap<Integer, Counter> counters = new TreeMap<>();

    CounterTracks(SpillFile file, TraceClock clock) {
        this.file = file;
        this.clock = clock;
    }

    @Override
    public Set<RecordKind> wants() {
        return Set.of(RecordKind.PERF);
    }

    @Override
    public void perf(long time, int cu, int bank, int c0, int c1, int c2, int c3) {
        long at = clock.place(time);
        int first = bank * COUNTERS_IN_BANK;
        sample(first, cu, at, c0);
        sample(first + 1, cu, at, c1);
        sample(first + 2, cu, at, c2);
        sample(first + 3, cu, at, c3);
    }

    @Override
    public void finished(TraceReport report) {
        for (Counter counter : counters.values()) {
            counter.sum.close();
            counter.byCu.values().forEach(SeriesTrack::close);
        }
    }

    /** A counter without a name that never counted was not asked for, and is left out. */
    List<Row> rows(Places places, List<String> names) {
        List<Row> rows = new ArrayList<>();
        counters.forEach((number, counter) -> {
            if (number >= names.size() && counter.sum.peak() == 0) return;
            rows.add(Row.plot(number < names.size() ? names.get(number) : "counter " + number, COUNTS, counter.sum));
            SequencedMap<String, SeriesTrack> named = new LinkedHashMap<>();
            counter.byCu.forEach((cu, series) -> named.put(places.cu(cu), series));
            if (named.size() > 1) rows.addAll(Row.heat(COUNTS, named));
        });
        return rows;
    }

    private void sample(int number, int cu, long time, int value) {
        Counter counter = counters.computeIfAbsent(number, _ -> new Counter(new SeriesTrack(file), new TreeMap<>()));
        SeriesTrack ofCu = counter.byCu.computeIfAbsent(cu, _ -> new SeriesTrack(file));
        counter.sum.add(time, value - ofCu.value());
        ofCu.set(time, value);
    }
}
