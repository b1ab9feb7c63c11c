package dev.wavesmith.viewer.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Each track's summaries, against a plain array with a cell for every tick. */
class TracksTest {
    private static final int TICKS = 1 << 18;
    private static final int TOP_LEVEL = 10;

    @Property(tries = 20, seed = "1")
    void aLanesColumnsShareTheirCyclesAsItsRecordsDo(
            @ForAll long seed, @ForAll @IntRange(min = 4, max = TOP_LEVEL) int level) {
        Random random = new Random(seed);
        Activity[] cycles = new Activity[2 * TICKS];
        Arrays.fill(cycles, Activity.ABSENT);
        try (SpillFile file = new SpillFile()) {
            Ops ops = new Ops(_ -> {
                throw new AssertionError("records without an address are never matrix instructions");
            });
            Lane lane = new Lane(file, ops);
            for (int wave = 0, time = 1; time < TICKS; wave++) time = addWave(lane, wave, time, cycles, random);
            lane.close();
            file.seal();
            Window window = anyWindow(level, random);
            Slice.Shares shares = new StatesTrack(List.of(lane)).slice(window);
            for (int column = 0; column < Window.COLUMNS; column++) {
                int[] spent = new int[Activity.COUNT];
                for (long at = window.edge(column); at < window.edge(column + 1); at++)
                    spent[cycles[(int) at].ordinal()]++;
                for (int activity = Activity.IDLE.ordinal(); activity < Activity.COUNT; activity++) {
                    int index = Arrays.binarySearch(shares.activities(), activity);
                    double share = index < 0 ? 0 : shares.shares()[index * Window.COLUMNS + column] & 0xFF;
                    assertThat(share).isCloseTo(255.0 * spent[activity] / (1 << level), within(0.5));
                }
            }
        }
    }

    @Property(tries = 30, seed = "2")
    void aSeriesGivesTheRangeOfEachStep(@ForAll long seed, @ForAll @IntRange(max = TOP_LEVEL) int level) {
        Random random = new Random(seed);
        long[] values = new long[TICKS];
        try (SpillFile file = new SpillFile()) {
            SeriesTrack series = new SeriesTrack(file);
            for (int time = 0; time < TICKS; ) {
                int next = Math.min(time + 1 + random.nextInt(random.nextInt(500) == 0 ? 900 : 2), TICKS);
                Arrays.fill(values, time, next, random.nextLong(1L << 40));
                series.set(time, values[time]);
                time = next;
            }
            series.close();
            file.seal();
            assertThat(series.peak()).isEqualTo(Arrays.stream(values).max().orElseThrow());
            Window window = anyWindow(level, random);
            Slice.Steps steps = (Slice.Steps) series.slice(window);
            assertThat(steps.time()).startsWith(0).hasSizeLessThanOrEqualTo(Window.COLUMNS);
            for (int i = 0; i < steps.time().length; i++) {
                long end = i + 1 < steps.time().length ? window.start() + steps.time()[i + 1] : window.end();
                var range = Arrays.stream(values, (int) (window.start() + steps.time()[i]), (int) end)
                        .summaryStatistics();
                assertThat(new long[] {steps.least()[i], steps.most()[i]})
                        .containsExactly(range.getMin(), range.getMax());
            }
        }
    }

    @Property(tries = 30, seed = "3")
    void spansAreAllAccountedForAndWideOnesStayThemselves(
            @ForAll long seed, @ForAll @IntRange(max = TOP_LEVEL) int level) {
        Random random = new Random(seed);
        Window window = anyWindow(level, random);
        List<String> wide = new ArrayList<>();
        long inWindow = 0;
        try (SpillFile file = new SpillFile()) {
            SpanTrack track = new SpanTrack(file);
            for (int start = 0, label = 0; start < TICKS; label++) {
                int end = start + random.nextInt(random.nextInt(100) == 0 ? 3000 : 6);
                track.add(start, end, label);
                if (end >= window.start() && start < window.end()) {
                    inWindow++;
                    if (end - start > 1 << level) wide.add(start + " " + end + " " + label);
                }
                start = end + 1 + random.nextInt(3);
            }
            track.close();
            file.seal();
            Slice.Spans spans = (Slice.Spans) track.slice(window);
            assertThat(spans.start()).isSorted().hasSizeLessThanOrEqualTo(2 * Window.COLUMNS + 1);
            assertThat(Arrays.stream(spans.count()).sum()).isEqualTo(inWindow);
            List<String> sent = IntStream.range(0, spans.start().length)
                    .mapToObj(i -> window.start() + spans.start()[i] + " " + (window.start() + spans.end()[i]) + " "
                            + spans.label()[i])
                    .toList();
            assertThat(sent.containsAll(wide)).isTrue();
        }
    }

    private static Window anyWindow(int level, Random random) {
        return new Window(level, random.nextInt(1 << (TOP_LEVEL - level)));
    }

    /** Some stalls are too long for a record's word. Returns a time after the wave's end. */
    private static int addWave(Lane lane, int wave, int begin, Activity[] cycles, Random random) {
        Records records = new Records();
        int time = begin;
        for (int left = 1 + random.nextInt(3000); left > 0 && time < TICKS; left--) {
            Category category =
                    List.of(Category.VALU, Category.LDS, Category.IMMED).get(random.nextInt(3));
            Activity activity = category == Category.IMMED ? Activity.WAITING : Activity.valueOf(category.name());
            int issue = time + random.nextInt(random.nextInt(4000) == 0 ? 70_000 : 12);
            int end = issue + 1 + random.nextInt(8);
            records.add(time, category.code(), issue - time, end - time);
            records.setSite(records.size() - 1, category.code());
            Arrays.fill(cycles, time, issue, category == Category.IMMED ? activity : Activity.STALLED);
            Arrays.fill(cycles, issue, end, activity);
            time = end + random.nextInt(5);
            Arrays.fill(cycles, end, time, Activity.IDLE);
        }
        lane.beginWave(wave, begin);
        lane.add(records, lane.ops().of(TracedKernel.withoutCode(Address.UNKNOWN)), wave, 0);
        lane.endWave(time);
        return time + random.nextInt(50);
    }
}
