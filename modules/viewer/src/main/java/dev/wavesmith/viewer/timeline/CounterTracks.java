package dev.wavesmith.viewer.timeline;

import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The performance counters of one trace: each unit's samples, and their sum.
 *
 * <p>A sample counts the period before it, and a unit with nothing to count writes none. No trace states the period,
 * so it is taken to be the shortest time between two samples of one unit and bank.
 */
final class CounterTracks implements TraceSink {
    private static final int COUNTERS_IN_BANK = 4;
    private static final long UNKNOWN = Long.MAX_VALUE;
    private static final String COUNTS = "in a period";

    private record Counter(SeriesTrack sum, SortedMap<Integer, SeriesTrack> byCu) {}

    private record Sample(long time, int cu, int bank, int c0, int c1, int c2, int c3) {}

    private final SpillFile file;
    private final TraceClock clock;
    private final SortedMap<Integer, Counter> counters = new TreeMap<>();
    private final Map<Integer, Long> latestTimes = new HashMap<>();
    /** Those that came before the period was known. */
    private final Deque<Sample> waiting = new ArrayDeque<>();
    /** Those whose start is drawn, and not yet their end. */
    private final Deque<Sample> open = new ArrayDeque<>();

    private long period = UNKNOWN;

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
        Long before = latestTimes.put(bank << Byte.SIZE | cu, at);
        if (before != null && at > before) period = Math.min(period, at - before);
        waiting.add(new Sample(at, cu, bank, c0, c1, c2, c3));
        if (period != UNKNOWN) drawWaiting();
    }

    @Override
    public void finished(TraceReport report) {
        if (period == UNKNOWN) period = 1;
        drawWaiting();
        closeUntil(Long.MAX_VALUE);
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

    private void drawWaiting() {
        while (!waiting.isEmpty()) {
            Sample sample = waiting.remove();
            closeUntil(sample.time - period);
            add(sample, sample.time - period, 1);
            open.add(sample);
        }
    }

    private void closeUntil(long time) {
        while (!open.isEmpty() && open.element().time <= time) {
            Sample sample = open.remove();
            add(sample, sample.time, -1);
        }
    }

    private void add(Sample sample, long time, long sign) {
        int[] values = {sample.c0, sample.c1, sample.c2, sample.c3};
        for (int i = 0; i < values.length; i++) {
            Counter counter = counters.computeIfAbsent(
                    sample.bank * COUNTERS_IN_BANK + i, _ -> new Counter(new SeriesTrack(file), new TreeMap<>()));
            counter.sum.add(time, sign * values[i]);
            counter.byCu.computeIfAbsent(sample.cu, _ -> new SeriesTrack(file)).add(time, sign * values[i]);
        }
    }
}
