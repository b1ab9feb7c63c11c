package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wavesmith.cli.Planted.Wave;
import dev.wavesmith.synth.Run;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest {
    private static final int TRIPS = 40;
    private static final Map<String, Integer> USUAL = Map.of("global_load", 400);
    private static final String SHORT_LOOP = """
            .Lshort:
            ds_load_b32 v4, v0
            s_wait_dscnt 0
            v_add_f32 v9, v4, v9
            s_sub_u32 s5, s5, 1
            s_cbranch_scc0 .Lshort
            """;
    private static final String FIRST = """
            global_load_b32 v2, v[0:1], off offset:64
            s_wait_loadcnt 0
            v_add_f32 v10, v2, v10
            """;
    private static final String SECOND = """
            global_load_b32 v3, v[0:1], off offset:128
            s_wait_loadcnt 0
            v_mul_f32 v11, v3, v11
            """;
    private static final String KERNEL = SHORT_LOOP + loop(FIRST + SECOND) + "s_endpgm";

    @TempDir
    Path folder;

    static List<Path> captures() {
        return Corpus.cases("sqtt");
    }

    @ParameterizedTest
    @MethodSource("captures")
    void aCaptureDoesNotDifferFromItself(Path capture) {
        assertThat(Wavesmith.run("diff", capture, capture, "--format", "jsonl")
                        .ok()
                        .lines())
                .allMatch(row -> row.startsWith("{\"type\":\"kernels\"")
                        && row.contains("\"change\":0.00,")
                        && row.contains("\"no_change\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx942", "gfx1201"})
    void otherRegistersAndAddressesAreNoChange(String target) {
        String moved = "s_branch .Lon\n.fill 100, 4, 0xbf800000\n.Lon:\n";
        Path before = capture(target, "s_branch .Lon\n.Lon:\n" + KERNEL, TRIPS, USUAL);
        Path after = capture(target, moved + renamed(KERNEL), TRIPS, USUAL);

        Outcome outcome = Wavesmith.run("diff", before, after, "--fail-above", "0%");

        assertThat(outcome.ok()).startsWith("No change: k\n");
        for (String name : List.of("regions", "causes", "instructions"))
            assertThat(table(name, before, after).rows()).as(name).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx942", "gfx1100", "gfx1201"})
    void fivePerCentAreFoundInALoopThatMovedAndWasReordered(String target) {
        Path before = capture(target, KERNEL, TRIPS, USUAL);
        String changed = renamed(loop(SECOND + FIRST) + SHORT_LOOP + "s_endpgm");
        Path after = capture(target, changed, TRIPS, Map.of("global_load", 400, "offset:128", 49));

        assertThat(table("kernels", before, after).number("share")).isCloseTo(0.05, within(0.005));
        assertThat(table("regions", before, after)
                        .select("region_before", "region")
                        .getFirst())
                .containsExactly("loop 2", "loop 1");
        Csv place = table("instructions", before, after);
        assertThat(place.number("share")).isCloseTo(0.05, within(0.005));
        assertThat(place.first("cause")).isEqualTo("global_wait");
        assertThat(place.first("instruction_before")).endsWith("v3, v[0:1], off offset:128");
        assertThat(place.first("instruction")).endsWith("v15, v[12:13], off offset:128");
        Csv line = table("lines", before, after);
        assertThat(line.select("source_before", "source").getFirst())
                .containsExactly(place.first("source_before"), place.first("source"));

        assertThat(Wavesmith.run("diff", before, after, "--fail-above", "3%").status())
                .isEqualTo(1);
        assertThat(Wavesmith.run("diff", before, after, "--fail-above", "6").ok())
                .startsWith("Slower by ");
        assertThat(Wavesmith.run("diff", after, before, "--fail-above", "0").ok())
                .startsWith("Faster by ");
    }

    @Test
    void moreWavesAndMoreIterationsAreNoChange() {
        Planted kernel = Planted.assemble(folder, "gfx942", KERNEL);
        Path before = kernel.capture(wave -> new Wave(TRIPS, wave, USUAL));
        Path after =
                kernel.capture(List.of(run -> run.workgroup(100, 0, 12, wave -> new Wave(3 * TRIPS, wave, USUAL))));

        assertThat(Wavesmith.run("diff", before, after).ok())
                .startsWith("No change")
                .contains("300% of its earlier work");
        assertThat(table("kernels", before, after, "--per", "wave").number("share"))
                .isCloseTo(2, within(0.02));
    }

    @Test
    void unrollingIsNotTakenForLessWork() {
        Path before = capture("gfx942", loop(FIRST) + "s_endpgm", TRIPS, USUAL);
        Path after = capture("gfx942", loop(FIRST.repeat(4)) + "s_endpgm", TRIPS / 4, USUAL);

        Csv loop = table("regions", before, after);

        assertThat(loop.select("scale", "trips_before", "trips").getFirst()).containsExactly("1.00000", "40", "10");
        assertThat(loop.number("share")).isBetween(-0.03, 0.0);
    }

    @Test
    void halfTheOccupancyIsSlowerThoughEachWaveIsAsFast() {
        String code = loop(SECOND) + "s_endpgm";
        Path before = Planted.assemble(folder, "gfx942", code, 128)
                .capture(List.of(run -> ExplainPlantedTest.rounds(run, 4, 2, 400)));
        Path after = Planted.assemble(folder, "gfx942", code, 256)
                .capture(List.of(run -> ExplainPlantedTest.rounds(run, 2, 4, 400)));

        Csv kernel = table("kernels", before, after);

        assertThat(kernel.number("share")).isCloseTo(1, within(0.03));
        assertThat(kernel.first("notes")).contains("128 -> 256 VGPRs", "4 -> 2 waves that fit");
    }

    @Test
    void aChangeWithinTheSpreadOfDispatchesIsNone() {
        Planted kernel = Planted.assemble(folder, "gfx942", KERNEL);
        Path before = kernel.capture(dispatches(360, 400, 440));

        Csv small = table("kernels", before, kernel.capture(dispatches(380, 420, 460)));
        Csv large = table("kernels", before, kernel.capture(dispatches(460, 500, 540)));

        assertThat(small.number("share")).isGreaterThan(0.03);
        assertThat(small.select("verdict", "spread_between")).containsExactly(List.of("no_change", "dispatches"));
        assertThat(large.first("verdict")).isEqualTo("slower");
    }

    @Test
    void theReuseBenchmarkIsSlowerBecauseItLoadsMore() {
        Path small = Corpus.path("sqtt/gfx942_global_load_small");
        Path reuse = Corpus.path("sqtt/gfx942_global_load_reuse");
        Csv kernel = table("kernels", small, reuse);

        assertThat(kernel.first("verdict")).isEqualTo("slower");
        assertThat(kernel.first("notes"))
                .contains("267 -> 791 instructions", "128 -> 720 memory accesses", "1 -> 20 barriers");
        assertThat(table("causes", small, reuse).column("cause")).startsWith("memory_busy", "barrier", "global_wait");
        for (String name : List.of("places", "regions", "causes", "instructions")) {
            double sum = table(name, small, reuse).column("change").stream()
                    .mapToDouble(Double::parseDouble)
                    .sum();
            assertThat(sum).as(name).isCloseTo(kernel.number("change"), within(2.0));
        }
    }

    @Test
    void kernelsPairByNameAndAGateNeedsAllOfThem() throws IOException {
        Path all = Corpus.path("sqtt/gfx1100_gemm");
        Path two = CaptureFolders.copy("gfx1100_gemm", "{*_[13].att,*.out,*.csv}", folder.resolve("two"));

        assertThat(table("kernels", all, two).select("kernel", "verdict"))
                .containsExactlyInAnyOrder(
                        List.of("E_32_32_4", "no_change"),
                        List.of("r_2_8_16_4_4_16_4", "no_change"),
                        List.of("E_8_8_16_4", "gone"));
        assertThat(Wavesmith.run("diff", all, two, "--fail-above", "3%").status())
                .isZero();
        assertThat(Wavesmith.run("diff", two, all, "--fail-above", "3%").status())
                .isEqualTo(3);
    }

    @Test
    void aCaptureThatWasCutOffCannotPassTheGate() throws IOException {
        Path whole = Corpus.path("sqtt/gfx942_global_load_reuse");
        Path cut = CaptureFolders.copy("gfx942_global_load_reuse", "*", folder.resolve("cut"));
        Path trace = CaptureFolders.files(cut, "*.att").getFirst();
        Files.write(trace, Arrays.copyOf(Files.readAllBytes(trace), (int) Files.size(trace) / 2));

        Outcome outcome = Wavesmith.run("diff", whole, cut, "--fail-above", "3%");

        assertThat(outcome.status()).isEqualTo(3);
        assertThat(outcome.out()).contains("after: ", "cut off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1%", "three", "NaN", "%", "1e9"})
    void aBadThresholdIsRefused(String threshold) {
        Outcome outcome = Wavesmith.run("diff", folder, folder, "--fail-above=" + threshold);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("no percentage");
    }

    private static String loop(String body) {
        return ".Lmain:\n" + body + "s_sub_u32 s4, s4, 1\ns_cbranch_scc0 .Lmain\n";
    }

    /** Moves every register up by twelve. */
    private static String renamed(String code) {
        return Pattern.compile("(?<=\\b[vs]\\[?|\\d:)\\d+")
                .matcher(code)
                .replaceAll(number -> String.valueOf(Integer.parseInt(number.group()) + 12));
    }

    private static List<Consumer<Run>> dispatches(int... latencies) {
        return IntStream.of(latencies)
                .<Consumer<Run>>mapToObj(latency ->
                        run -> run.workgroup(100, 0, 4, wave -> new Wave(TRIPS, wave, Map.of("global_load", latency))))
                .toList();
    }

    private Path capture(String target, String code, int trips, Map<String, Integer> slow) {
        return Planted.assemble(folder, target, code).capture(wave -> new Wave(trips, wave, slow));
    }

    private static Csv table(String name, Object... arguments) {
        return Csv.of("diff", "--table", name, List.of(arguments));
    }
}
