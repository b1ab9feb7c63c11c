package dev.wavesmith.analysis.regions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.Glob;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.markers.MarkerWord;
import dev.wavesmith.synth.Emitter;
import dev.wavesmith.synth.SyntheticCapture;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Streams of words that no correct kernel would write, and random ones. The waves are on a unit that is not traced. */
class RegionsTest {
    private static final String NAMES = "U:1:a\nU:2:b\nP:3:p\nF:5:_Z4workf\n";
    private static final String WITH_DATA = NAMES + "P:4:d\nR:4:extra_payload_count=1\n";
    private static final int A = MarkerWord.of(1, MarkerWord.ENTER);
    private static final int B = MarkerWord.of(2, MarkerWord.ENTER);
    private static final int DATA = MarkerWord.of(4, MarkerWord.POINT);
    private static final int EXIT = MarkerWord.EXIT;
    private static final int CU = 3;
    private static final Emitter.Place WAVE = new Emitter.Place(1, 2);
    private static final long START = 1000;

    private record Span(int depth, String name, long begin, long end) {}

    @TempDir
    Path folder;

    private final List<Span> heard = new ArrayList<>();

    /** Reads a trace in which one wave has started, and whose other tokens {@code tokens} writes. */
    private Regions read(String target, String funcmap, Consumer<Emitter> tokens) throws IOException {
        Path source =
                Files.writeString(folder.resolve("k.cl"), """
                __attribute__((used, section("%s"))) constant char names[] = "%s";
                kernel void k() {}
                """.formatted(Funcmap.SECTION, funcmap.replace("\n", "\\n")));
        Path object = folder.resolve("k.co");
        Tools.run("clang-22", "--target=amdgcn-amd-amdhsa", "-mcpu=" + target, "-nogpulib", "-O1", source, "-o", object)
                .ok();
        new SyntheticCapture(folder.resolve("capture"), object)
                .dispatch(
                        1,
                        "k",
                        run -> run.emit(START, emitter -> {
                            emitter.start(START, CU, WAVE, 32);
                            tokens.accept(emitter);
                        }));
        return Regions.of(
                Capture.open(folder.resolve("capture")), new KernelFilter(Glob.ALL), 2, _ -> new MarkerListener() {
                    @Override
                    public void region(MarkedWave wave, int depth, String name, long begin, long end) {
                        heard.add(new Span(depth, name, begin, end));
                    }
                });
    }

    /** Writes words in the long form, 100 cycles apart. */
    private static void words(Emitter emitter, long from, int... words) {
        for (int i = 0; i < words.length; i++) emitter.shaderData(from + 100L * i, CU, WAVE, words[i], false);
    }

    @Test
    void unbalancedMarkersAreReported() throws IOException {
        Regions regions = read("gfx942", NAMES, emitter -> {
            words(emitter, 1100, EXIT, A, MarkerWord.of(77, MarkerWord.ENTER), EXIT);
            emitter.end(2000, CU, WAVE);
            words(emitter, 2100, A);
            emitter.start(3000, CU, WAVE, 32);
            words(emitter, 3100, B, MarkerWord.of(5, MarkerWord.ENTER), EXIT);
        });

        assertThat(heard)
                .containsExactly(
                        new Span(1, "#77", 1300, 1400),
                        new Span(0, "a", 1200, 2000),
                        new Span(1, "work(float)", 3200, 3300));
        assertThat(regions.marked().getFirst().irregularities())
                .isEqualTo(Map.of(
                        Irregularity.STRAY_EXIT,
                        1L,
                        Irregularity.UNNAMED,
                        1L,
                        Irregularity.UNCLOSED,
                        1L,
                        Irregularity.CUT_OFF,
                        1L));
        assertThat(regions.warnings()).hasSize(5).anyMatch(line -> line.contains("1 record from waves whose start"));
    }

    @Test
    void payloadsAreNotTakenForMarkers() throws IOException {
        KernelRegions kernel = read("gfx1100", WITH_DATA, emitter -> {
                    words(emitter, 1100, A, DATA, EXIT, DATA, -1, DATA, EXIT, DATA);
                    emitter.shaderData(2000, CU, WAVE, EXIT, true);
                    emitter.end(2100, CU, WAVE);
                })
                .marked()
                .getFirst();

        assertThat(heard).containsExactly(new Span(0, "a", 1100, 2000));
        assertThat(kernel.points().getFirst().values())
                .containsExactly(new PointTally.Value(1, 2), new PointTally.Value(0xFFFF_FFFFL, 1));
        assertThat(kernel.irregularities()).isEqualTo(Map.of(Irregularity.SHORT_PAYLOAD, 1L));
    }

    @Test
    void noRegionSpansALoss() throws IOException {
        Regions regions = read("gfx1100", WITH_DATA, emitter -> {
            words(emitter, 1100, A, B, EXIT, DATA);
            emitter.encoder().packetLoss(2000);
            words(emitter, 2100, B, EXIT);
            emitter.shaderData(2300, CU, WAVE, B, true);
            words(emitter, 2400, EXIT, EXIT);
            emitter.end(3000, CU, WAVE);
        });

        assertThat(heard).containsExactly(new Span(1, "b", 1200, 1300), new Span(0, "b", 2300, 2400));
        assertThat(regions.marked().getFirst().irregularities())
                .isEqualTo(Map.of(Irregularity.LOST, 1L, Irregularity.SKIPPED, 2L, Irregularity.SHORT_PAYLOAD, 1L));
        assertThat(regions.health().verdict()).contains("lossy");
    }

    @Test
    void packedClocksUndoTheDelayOfTheTrace() throws IOException {
        // The shader's clock has another origin than the trace's, and its 12 bits wrap between the markers.
        long[] issued = {1100, 2100, 5000, 5400};
        int[] delays = {340, 40, 40, 900};
        int[] words = {A, EXIT, B, EXIT};
        read("gfx1201", "M:shader_clock_bits=12;shader_clock_shift=0\n" + NAMES, emitter -> {
            for (int i = 0; i < words.length; i++)
                words(emitter, issued[i] + delays[i], (int) (issued[i] + 123_456) << 20 | words[i]);
            emitter.end(7000, CU, WAVE);
        });

        assertThat(heard).containsExactly(new Span(0, "a", 1140, 2140), new Span(0, "b", 5040, 5440));
    }

    @Test
    void nestingHasALimit() throws IOException {
        int[] words = new int[2 * (WaveMarkers.DEEPEST + 3)];
        Arrays.setAll(words, i -> i < words.length / 2 ? A : EXIT);
        Regions regions = read("gfx942", NAMES, emitter -> {
            words(emitter, 1100, words);
            emitter.end(100_000, CU, WAVE);
        });

        assertThat(heard)
                .hasSize(WaveMarkers.DEEPEST)
                .last()
                .isEqualTo(new Span(0, "a", 1100, 1000 + 100L * words.length));
        assertThat(regions.marked().getFirst().irregularities()).isEqualTo(Map.of(Irregularity.TOO_DEEP, 3L));
    }

    @Test
    void randomNestsGiveExactSumsAndPercentiles() throws IOException {
        Random random = new Random(6);
        List<Span> spans = new ArrayList<>();
        KernelRegions kernel = read("gfx1201", NAMES, emitter -> {
                    ArrayDeque<Span> open = new ArrayDeque<>();
                    long time = START;
                    while (spans.size() < 5000 || !open.isEmpty()) {
                        time += 1 + random.nextInt(3000);
                        boolean exits = !open.isEmpty() && random.nextInt(4) > 0;
                        boolean enters = !exits || random.nextInt(3) == 0;
                        if (exits) spans.add(new Span(open.size() - 1, open.getFirst().name, open.pop().begin, time));
                        int entry = random.nextBoolean() ? A : B;
                        if (enters) open.push(new Span(open.size(), entry == A ? "a" : "b", time, 0));
                        emitter.shaderData(
                                time, CU, WAVE, (enters ? entry : 0) | (exits ? EXIT : 0), random.nextBoolean());
                    }
                    emitter.end(time + 1, CU, WAVE);
                })
                .marked()
                .getFirst();

        assertThat(heard).isEqualTo(spans);
        for (RegionTally region : kernel.regions()) {
            long[] cycles = spans.stream()
                    .filter(span -> span.name.equals(region.name()))
                    .mapToLong(span -> span.end - span.begin)
                    .sorted()
                    .toArray();
            assertThat(List.of(region.count(), region.percentile(50), region.percentile(99)))
                    .containsExactly(
                            (long) cycles.length,
                            cycles[(cycles.length - 1) / 2],
                            cycles[Math.ceilDiv(99 * cycles.length, 100) - 1]);
        }
        long outermost = spans.stream()
                .filter(span -> span.depth == 0)
                .mapToLong(span -> span.end - span.begin)
                .sum();
        assertThat(kernel.regions().stream().mapToLong(RegionTally::self).sum()).isEqualTo(outermost);
    }
}
