package dev.wavesmith.viewer.timeline;

import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import dev.wavesmith.viewer.timeline.Timeline.Style;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * The instructions of one trace's waves, in a {@link Lane} for each slot of the traced unit. Writing them is put off
 * until {@link #catchUp}, because the analyses that share the pass already keep its one delivering thread busy.
 */
final class WaveTracks implements TraceSink {
    /** Bounds the memory where nothing calls {@link #catchUp}. */
    private static final int MOST_PUT_OFF = 1 << 17;

    private final SpillFile file;
    private final TraceClock clock;
    private final Ops ops;
    private final SortedMap<Integer, Lane> lanes = new TreeMap<>();
    private final Map<Address, TracedKernel> kernels = new HashMap<>();
    private final long[] shifts = new long[Wave.PLACES];
    private final Queue<Runnable> putOff = new ConcurrentLinkedQueue<>();
    private final AtomicInteger recordsPutOff = new AtomicInteger();
    private int cu;
    private long waves;

    WaveTracks(SpillFile file, TraceClock clock, Ops ops) {
        this.ops = ops;
        this.file = file;
        this.clock = clock;
    }

    @Override
    public void waveBegan(Wave wave) {
        cu = wave.cu();
        waves = Math.max(waves, wave.number() + 1);
        kernels.put(wave.entry(), wave.kernel());
        long shift = clock.shiftOfWave(wave.begin());
        shifts[wave.place()] = shift;
        later(wave, 1, lane -> lane.beginWave(wave.number(), wave.begin() + shift));
    }

    @Override
    public void instructions(Wave wave, Records records) {
        long shift = shifts[wave.place()];
        clock.include(records.time(0) + shift);
        Records copy = new Records();
        copy.resize(records.size());
        records.copy(0, copy, 0, records.size());
        later(wave, copy.size(), lane -> lane.add(copy, ops.of(wave.kernel()), wave.number(), shift));
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        long time = end.time() + shifts[wave.place()];
        clock.include(time);
        later(wave, 1, lane -> lane.endWave(time));
    }

    @Override
    public synchronized void catchUp() {
        for (Runnable work = putOff.poll(); work != null; work = putOff.poll()) work.run();
    }

    @Override
    public void finished(TraceReport report) {
        catchUp();
        for (Lane lane : lanes.values()) {
            lane.close();
            clock.include(lane.end());
        }
        // An engine whose instruction tracing was off still reports waves, which would seem to idle all their lives.
        if (report.get(TraceReport.Count.RECORDS) == 0) lanes.clear();
    }

    Ops ops() {
        return ops;
    }

    int cu() {
        return cu;
    }

    long waves() {
        return lanes.isEmpty() ? 0 : waves;
    }

    List<Lane> lanes() {
        return List.copyOf(lanes.values());
    }

    /** The kernel that traced waves from this address ran, which the decoder may have had to guess. */
    Optional<TracedKernel> kernelAt(Address entry) {
        return Optional.ofNullable(kernels.get(entry));
    }

    Optional<WavePage> wave(long number, int page, Places places) {
        for (Map.Entry<Integer, Lane> lane : lanes.entrySet()) {
            long first = lane.getValue().firstRecordOf(number);
            if (first < 0) continue;
            int slot = lane.getKey();
            String place = String.join(" · ", places.engineAndCu(cu), Places.simd(slot), Places.slot(slot));
            return WavePage.read(lane.getValue(), first, page, place);
        }
        return Optional.empty();
    }

    /** A row for each slot, followed by the rows that {@code below} gives for its {@link Places#slotIndex}. */
    List<Row> waveRows(IntFunction<List<Row>> below) {
        List<Row> rows = new ArrayList<>();
        lanes.forEach((place, lane) -> {
            rows.add(Row.of(Places.simd(place), Places.slot(place), Style.WAVE, new WaveTrack(lane)));
            rows.addAll(below.apply(Places.slotIndex(cu, 0, 0) + place));
        });
        return rows;
    }

    List<Row> unitRows() {
        Map<String, List<Lane>> bySimd = new LinkedHashMap<>();
        lanes.forEach((place, lane) -> bySimd.computeIfAbsent(Places.simd(place), _ -> new ArrayList<>())
                .add(lane));
        List<Row> rows = new ArrayList<>();
        bySimd.forEach((simd, same) -> {
            for (Activity unit : Activity.UNITS) {
                if (same.stream().anyMatch(lane -> lane.uses(unit)))
                    rows.add(Row.of(simd, unit.label(), Style.UNIT, new UnitTrack(same, unit)));
            }
        });
        return rows;
    }

    private void later(Wave wave, int records, Consumer<Lane> work) {
        putOff.add(() -> {
            work.accept(lanes.computeIfAbsent(wave.place(), _ -> new Lane(file, ops)));
            recordsPutOff.addAndGet(-records);
        });
        if (recordsPutOff.addAndGet(records) > MOST_PUT_OFF) catchUp();
    }
}
