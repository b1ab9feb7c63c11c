package dev.wavesmith.viewer;

import static dev.wavesmith.viewer.Fixtures.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.base.InputException;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.viewer.scene.Assembly;
import dev.wavesmith.viewer.scene.Scene;
import dev.wavesmith.viewer.timeline.DispatchTracks;
import dev.wavesmith.viewer.timeline.Slice;
import dev.wavesmith.viewer.timeline.Timeline;
import dev.wavesmith.viewer.timeline.Timeline.Group;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import dev.wavesmith.viewer.timeline.Timeline.Style;
import dev.wavesmith.viewer.timeline.Timeline.Tab;
import dev.wavesmith.viewer.timeline.WavePage;
import dev.wavesmith.viewer.timeline.Window;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the page is sent, against what AMD's decoder made of the same captures. */
class CorpusTest {
    private static final int COUNTERS_IN_BANK = 4;
    private static final int PERIOD = 576;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gfx942_global_load_reuse",
                "gfx950_gemm_32se",
                "gfx950_gemm_perfcounters",
                "gfx1100_barriers",
                "gfx1100_gemm",
                "gfx1201_handwritten",
                "gfx1201_wmma"
            })
    void tilesWavesAndAssemblyHoldEveryRecord(String name) throws IOException {
        Path capture = Corpus.path("sqtt/" + name);
        try (Viewer viewer = Fixtures.viewer(List.of(capture))) {
            for (int number = 0; number < viewer.index().scenes().size(); number++) {
                String dispatch = viewer.index().scenes().get(number).name().replace("Dispatch ", "dispatch_");
                Path expected = capture.resolve("expected").resolve(dispatch);
                List<String> records = csv(expected.resolve("instructions.csv.gz")).stream()
                        .map(row -> row[1] + " " + row[3] + " " + row[4] + " " + row[6])
                        .sorted()
                        .toList();
                Assembly assembly = get(viewer, number + "/assembly", Assembly.class);
                assertThat(recordsOfTiles(viewer.scene(number), assembly))
                        .as(dispatch)
                        .isEqualTo(records);
                assertThat(recordsOfWaves(viewer.scene(number), assembly))
                        .as(dispatch)
                        .isEqualTo(records);
                assertThat(peaks(viewer.scene(number)))
                        .as(dispatch)
                        .isEqualTo(peaks(csv(expected.resolve("occupancy.csv"))));
            }
        }
    }

    @Test
    void countersCoverTheirSamples() throws IOException {
        Path capture = Corpus.path("sqtt/gfx950_gemm_perfcounters");
        Map<String, Long> expected = new TreeMap<>();
        for (long[] sample : csv(capture.resolve("expected/dispatch_3/perf.csv"))) {
            for (int i = 0; i < COUNTERS_IN_BANK; i++) {
                String name = "SE " + sample[0] + " counter " + (sample[3] * COUNTERS_IN_BANK + i);
                if (sample[4 + i] > 0) expected.merge(name, sample[4 + i] * PERIOD, Long::sum);
            }
        }
        Map<String, Long> areas = new TreeMap<>();
        try (Viewer viewer = Fixtures.viewer(List.of(capture))) {
            Timeline timeline = viewer.scene(0).timeline();
            for (Group group : timeline.groups()) {
                for (Row row : group.rows()) {
                    if (group.tab() != Tab.COUNTERS || row.style() != Style.PLOT) continue;
                    Slice.Steps steps = (Slice.Steps) row.track().slice(timeline.top());
                    assertThat(steps.most()).endsWith(0);
                    for (int i = 1; i < steps.time().length; i++)
                        areas.merge(
                                group.name() + " " + row.name(),
                                steps.most()[i - 1] * (steps.time()[i] - steps.time()[i - 1]),
                                Long::sum);
                }
            }
        }
        assertThat(areas).isNotEmpty().isEqualTo(expected);
    }

    @Test
    void everyBundleOpensOrIsRefusedByName() {
        int drawn = 0;
        for (Path folder : Corpus.cases("ireeprof")) {
            if (Files.exists(folder.resolve("input.ireeprof.xz"))) continue;
            try (Viewer viewer = Fixtures.viewer(List.of(folder.resolve("input.ireeprof")))) {
                Timeline timeline = viewer.scene(0).timeline();
                viewer.scene(0).documents().values().forEach(document -> Json.gzipped(document.get()));
                for (Group group : timeline.groups())
                    assertThat(group.tile(timeline.top()).slices()).hasSameSizeAs(group.rows());
                if (!timeline.groups().isEmpty()) drawn++;
            } catch (InputException e) {
                assertThat(String.valueOf(folder.getFileName()))
                        .as(e.getMessage())
                        .doesNotStartWith("real-");
                assertThat(e).hasMessageContaining("input.ireeprof");
            }
        }
        assertThat(drawn).isGreaterThan(20);
    }

    /** Zooms into every lane until it shows single instructions. */
    private static List<String> recordsOfTiles(Scene scene, Assembly assembly) {
        List<String> records = new ArrayList<>();
        for (Group group : scene.timeline().groups()) {
            for (Row row : group.tab() == Tab.WAVES ? group.rows() : List.<Row>of()) {
                for (Deque<Window> open =
                                new ArrayDeque<>(List.of(scene.timeline().top()));
                        !open.isEmpty(); ) {
                    Window window = open.remove();
                    if (row.track().slice(window) instanceof Slice.Instructions slice)
                        add(records, slice, window.start(), assembly);
                    else open.addAll(window.halves());
                }
            }
        }
        return records.stream().sorted().toList();
    }

    /** Also checks that the waves' costs add up to the listing's. */
    private static List<String> recordsOfWaves(Scene scene, Assembly assembly) {
        List<String> records = new ArrayList<>();
        List<Cost> sums = new ArrayList<>(Collections.nCopies(assembly.rows().size(), Cost.NONE));
        List<Long> counts = scene.tracks().waveCounts();
        for (int trace = 0; trace < counts.size(); trace++) {
            for (long number = 0; number < counts.get(trace); number++) {
                WavePage wave =
                        scene.wave(new DispatchTracks.WaveId(trace, number), 0).orElseThrow();
                add(records, wave.records(), 0, assembly);
                for (WavePage.RowCost cost : wave.costs())
                    sums.set(cost.row(), sums.get(cost.row()).plus(cost.cost()));
            }
        }
        assertThat(sums)
                .isEqualTo(assembly.rows().stream().map(Assembly.Line::cost).toList());
        return records.stream().sorted().toList();
    }

    private static void add(List<String> records, Slice.Instructions slice, long start, Assembly assembly) {
        for (int i = 0; i < slice.row().length; i++) {
            if (slice.row()[i] < 0 || slice.time()[i] < 0) continue;
            long address = Math.max(assembly.rows().get((int) slice.row()[i]).address(), 0);
            records.add(start + slice.time()[i] + " " + slice.stall()[i] + " " + slice.duration()[i] + " " + address);
        }
    }

    private static Map<String, Long> peaks(Scene scene) {
        Map<String, Long> peaks = new TreeMap<>();
        for (Group group : scene.timeline().groups()) {
            for (Row row : group.rows()) {
                if (row.name().equals("all waves")) peaks.put(group.name(), row.peak());
            }
        }
        return peaks;
    }

    private static Map<String, Long> peaks(List<long[]> occupancy) {
        Map<String, SortedMap<Long, Long>> changes = new TreeMap<>();
        for (long[] row : occupancy)
            changes.computeIfAbsent("SE " + row[0], _ -> new TreeMap<>()).merge(row[1], 2 * row[5] - 1, Long::sum);
        Map<String, Long> peaks = new TreeMap<>();
        changes.forEach((engine, byTime) -> {
            long waves = 0;
            for (long change : byTime.values()) {
                waves += change;
                peaks.merge(engine, waves, Math::max);
            }
        });
        return peaks;
    }

    /** A table of numbers. The corpus leaves out those that would be empty. */
    private static List<long[]> csv(Path file) throws IOException {
        if (!Files.exists(file)) return List.of();
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .skip(1)
                    .map(line -> Stream.of(line.split(",", -1))
                            .mapToLong(Long::parseLong)
                            .toArray())
                    .toList();
        }
    }
}
