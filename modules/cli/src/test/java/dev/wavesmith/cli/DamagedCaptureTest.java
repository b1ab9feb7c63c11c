package dev.wavesmith.cli;

import static dev.wavesmith.cli.CaptureFolders.copy;
import static dev.wavesmith.cli.CaptureFolders.files;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.synth.Emitter;
import dev.wavesmith.synth.Script;
import dev.wavesmith.synth.SyntheticCapture;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Damage ends in a report or in one clear error, and never passes in silence. */
@Timeout(600)
class DamagedCaptureTest {
    /** {@code -Dwavesmith.rounds=300} searches more widely. */
    private static final int ROUNDS = Integer.getInteger("wavesmith.rounds", 3);
    /** Time in a trap handler, and an issue whose class was cut off, are no instructions. */
    private static final Pattern UNRESOLVED = Pattern.compile("no address: (?!context|unfinished)");

    private static final int MOST_BYTES = 200_000;
    private static final String SMALL = "gfx942_global_load_small";

    @TempDir
    Path folder;

    static List<String> cases() {
        return Corpus.cases("sqtt").stream()
                .map(path -> path.getFileName().toString())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCutTraceKeepsItsWholeWavesAndSaysSo(String name) throws IOException {
        Path trace = largestTrace(name);
        byte[] whole = Files.readAllBytes(trace);
        List<List<String>> all = waves(trace);
        Random random = new Random(name.hashCode());
        for (int round = 0; round < ROUNDS; round++) {
            Files.write(trace, Arrays.copyOf(whole, 8 + random.nextInt(whole.length - 8)));
            List<List<String>> kept = waves(trace);
            long lastTime = Csv.of("dump", "occupancy", trace).column("time").stream()
                    .mapToLong(Long::parseLong)
                    .max()
                    .orElse(0);
            assertThat(kept)
                    .containsAll(all.stream()
                            .filter(wave -> Long.parseLong(wave.getFirst()) < lastTime)
                            .toList());
            if (!all.containsAll(kept))
                assertThat(Wavesmith.run("hotspots", trace).ok()).contains("cut off");
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void corruptionNeverLosesAnAddressInSilence(String name) throws IOException {
        Path trace = largestTrace(name);
        byte[] whole = Files.readAllBytes(trace);
        Random random = new Random(name.hashCode());
        for (int round = 0; round < ROUNDS; round++) {
            byte[] damaged = whole.clone();
            for (int hits = 1 << random.nextInt(10); hits > 0; hits--)
                damaged[8 + random.nextInt(whole.length - 8)] = (byte) random.nextInt();
            Files.write(trace, damaged);

            Outcome table = Wavesmith.run("hotspots", trace, "--format", "csv");
            boolean lostAddresses = UNRESOLVED.matcher(table.ok()).find();
            if (lostAddresses) assertThat(table.err()).containsAnyOf("no address for", "only the class is known");
            assertThat(table.out()).doesNotContain(",-");
            Outcome info = Wavesmith.run("info", trace);
            assertThat(info.status()).as(info.err()).isBetween(lostAddresses ? Exit.FINDING : Exit.OK, Exit.FINDING);
            Wavesmith.run("hotspots", trace, "--by", "line").ok();
            for (String kind : List.of("waves", "events", "perf", "realtime"))
                Wavesmith.run("dump", kind, trace).ok();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aSoundCaptureRaisesNoAlarm(String name) {
        assertThat(Wavesmith.run("info", Corpus.path("sqtt/" + name)).out())
                .doesNotContain("garbage", "lossy", "mismatch", "zero filled", "late start", "cut off");
    }

    @Test
    void aFileThatIsNoTraceIsNamed() throws IOException {
        assertRefused(new byte[0], "empty");
        assertRefused(new byte[4096], "zero");
        assertRefused("PK\3\4, and no more of the archive".getBytes(UTF_8), "zip file is damaged");
        assertRefused("CodeObj,Vaddr,Instruction\n".getBytes(UTF_8), "garbage");
        assertThat(Wavesmith.run("hotspots", folder.resolve("absent")).err()).contains("absent", "no such file");
    }

    @Test
    void oneEmptyFileDoesNotCostTheOthers() throws IOException {
        Files.createFile(copy(SMALL, "*", folder).resolve("3466414_42645_shader_engine_1_6.att"));
        assertThat(Wavesmith.run("hotspots", folder).ok()).contains("1,068 instructions", "engine_1_6.att: empty");
    }

    @Test
    void aBufferOfZerosIsExplainedWithTheOptionThatMendsIt() throws IOException {
        Path trace = files(copy(SMALL, "*", folder), "*.att").getFirst();
        Files.write(trace, Arrays.copyOf(Arrays.copyOf(Files.readAllBytes(trace), 8), 16 << 20));
        Outcome info = Wavesmith.run("info", folder);
        assertThat(info.status()).isEqualTo(Exit.FINDING);
        assertThat(info.out()).contains("engine_0_6.att: zero filled", "rocprofv3 --att --att-serialize-all");
    }

    @Test
    void wavesOnOtherUnitsNameTheUnitToTrace() {
        synthetic()
                .dispatch(
                        1,
                        "gemm",
                        run -> run.emit(200, tokens -> {
                            tokens.start(200, 5, new Emitter.Place(0, 0), 64);
                            tokens.end(400, 5, new Emitter.Place(0, 0));
                        }));
        assertThat(Wavesmith.run("info", folder).out())
                .contains("no waves", "none on the traced unit", "--att-target-cu 5");
    }

    @Test
    void anotherRunsCodeIsNoticedAtItsFirstWrongInstruction() throws IOException {
        copy(SMALL, "*.att", folder);
        for (Path other : files(Corpus.path("sqtt/gfx942_global_load_reuse"), "*.out")) {
            Files.copy(other, folder.resolve(other.getFileName().toString().replace("3466204", "3466414")));
        }
        assertThat(Wavesmith.run("info", folder).out())
                .containsPattern("code mismatch.* has `.*` at 0x\\w+ where the trace has");
    }

    @Test
    void lostPacketsAreReportedBesideTheTotals() {
        synthetic().dispatch(1, "gemm", run -> {
            run.workgroup(SyntheticCapture.FIRST_CYCLE, 0, 4, _ -> Script.looping(40));
            run.lose(1000, 1400);
        });
        assertThat(Wavesmith.run("hotspots", folder).ok())
                .contains("packets were lost 1 time, during 4 of 4 traced waves");
        assertThat(Wavesmith.run("dump", "shaderdata", folder).err()).contains("packets were lost");
    }

    private SyntheticCapture synthetic() {
        return new SyntheticCapture(
                folder, Corpus.project().resolve("examples/gemm/synthetic_gfx942_code_object_id_1.out"));
    }

    private void assertRefused(byte[] content, String reason) throws IOException {
        Outcome outcome = Wavesmith.run("hotspots", Files.write(folder.resolve("x.att"), content));
        assertThat(outcome.status()).isEqualTo(Exit.BAD_INPUT);
        assertThat(outcome.err()).contains("x.att", reason).hasLineCount(1);
    }

    /** The start of the case's largest trace, beside its code. */
    private Path largestTrace(String name) throws IOException {
        Path largest = files(Corpus.path("sqtt/" + name), "*.att").stream()
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow();
        byte[] bytes = Files.readAllBytes(largest);
        return Files.write(
                copy(name, "*.{out,csv,tsv}", folder).resolve(largest.getFileName()),
                Arrays.copyOf(bytes, Math.min(bytes.length, MOST_BYTES)));
    }

    private static List<List<String>> waves(Path trace) {
        return Csv.of("dump", "waves", trace).select("end", "simd", "slot", "begin", "instructions", "sum_duration");
    }
}
