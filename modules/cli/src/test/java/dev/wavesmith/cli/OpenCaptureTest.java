package dev.wavesmith.cli;

import static dev.wavesmith.cli.CaptureFolders.copy;
import static dev.wavesmith.cli.CaptureFolders.files;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A capture gives the same costs in each of the forms in which users have it. */
class OpenCaptureTest {
    private static final String SMALL = "gfx942_global_load_small";
    private static final String[] COSTS = {"Vaddr", "Instruction", "Hitcount", "Latency", "Stall", "Idle"};

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "gfx942_global_load_reuse,6",
        "gfx950_gemm_perfcounters,3",
        "gfx950_torch_kernels,2",
        "gfx950_fp4_gemm,20"
    })
    void aDecodedFolderEqualsItsRawTraces(String name, int dispatch) throws IOException {
        Path zip = files(shipped(name), "*_" + dispatch + ".zip").getFirst();
        // An early rocprofv3 also lists the padding after a kernel.
        assertThat(costs(zip)).containsSequence(costs(original(name), "--dispatch", dispatch));
    }

    @ParameterizedTest
    @CsvSource({"gfx942_global_load_reuse,6", "gfx950_gemm_perfcounters,3", "gfx950_torch_kernels,2"})
    void theCsvIsRocprofv3sOwnTable(String name, int dispatch) throws IOException {
        Csv theirs = Csv.parse(
                Csv.text(files(shipped(name), "stats_*_" + dispatch + ".csv").getFirst()));
        Csv ours = Csv.of("hotspots", original(name), "--dispatch", dispatch);
        assertThat(ours.header()).isEqualTo(theirs.header());
        assertThat(executed(ours)).isEqualTo(executed(theirs));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ui_output_agent_42645_dispatch_6", "renamed", "."})
    void rawTracesWinOverTheirDecodedCopy(String decoded) throws IOException {
        copy(SMALL, "*", folder.resolve("run/pass_1"));
        unzip(SMALL, folder.resolve("run/pass_1").resolve(decoded));
        assertThat(costs(folder)).isEqualTo(costs(original(SMALL)));
    }

    @Test
    void aBarrierThatANewerDecoderCountedTwiceCountsOnce() throws IOException {
        Path decoded = Files.createDirectory(folder.resolve("ui_output_agent_1_dispatch_1"));
        Files.writeString(decoded.resolve("filenames.json"), """
                {"gfxip": 9, "gfxv": "vega", "wave_filenames": {"0": {"0": {"0": {"0": ["se0_sm0_sl0_wv0.json", 0, 200]}}}}}""");
        Files.writeString(decoded.resolve("code.json"), """
                {"code": [["; k", 0, 0, "", 1, 256, 0, 0, 0, 0], ["s_barrier", 0, 1, "", 1, 256, 2, 100, 96, 0],
                          ["s_endpgm", 0, 2, "", 1, 260, 1, 4, 0, 0]]}""");
        Files.writeString(decoded.resolve("se0_sm0_sl0_wv0.json"), """
                {"wave": {"begin": 0, "end": 200, "instructions": [[20, 11, 0, 4, 1], [24, 9, 96, 96, 1], [120, 11, 0, 4, 2]]}}""");
        assertThat(costs(decoded)).contains(List.of("256", "s_barrier", "1", "100", "100", "20"));
    }

    @Test
    void renamedFilesAreKnownByTheirContent() throws IOException {
        int count = 0;
        for (Path file : files(original(SMALL), "*")) Files.copy(file, folder.resolve("file " + count++));
        assertThat(costs(folder)).isEqualTo(costs(original(SMALL)));
    }

    @Test
    void namesInCapitalsAreUnderstood() throws IOException {
        for (Path file : files(original("gfx1201_gemm"), "*"))
            Files.copy(file, folder.resolve(file.getFileName().toString().toUpperCase(Locale.ROOT)));
        assertThat(costs(folder)).isEqualTo(costs(original("gfx1201_gemm")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx950_gemm_perfcounters", "gfx1201_gemm", "gfx1100_gemm"})
    void looseTracesFindTheirCodeAmongNamedObjects(String name) throws IOException {
        List<Path> traces = files(copy(name, "*.att", folder), "*");
        List<String> objects = files(original(name), "*.out").stream()
                .map(file -> "--code-object=" + file)
                .toList();
        assertThat(costs(traces, objects)).containsExactlyInAnyOrderElementsOf(costs(original(name)));
    }

    @Test
    void sideFilesMayBeSavedByASpreadsheet() throws IOException {
        Path loads = copy("gfx1201_gemm", "*", folder).resolve("load_addresses.csv");
        Files.writeString(
                loads,
                "\uFEFF"
                        + Files.readString(loads)
                                .replace(",", ";")
                                .replace("\n", "\r\n\r\n")
                                .toUpperCase(Locale.ROOT));
        Files.copy(files(folder, "*.out").getFirst(), folder.resolve("0_gfx1201_code_object_id_9.out"));
        assertThat(costs(folder)).isEqualTo(costs(original("gfx1201_gemm")));
    }

    @Test
    void processesAreSummedByTheContentOfTheirCode() throws IOException {
        copy(SMALL, "*", folder.resolve("one"));
        copy(SMALL, "*", folder.resolve("two"));
        // Its code object has the same id as theirs.
        copy("gfx942_global_load_reuse", "*", folder.resolve("one"));
        Csv kernels = Csv.of("hotspots", folder, "--by", "kernel");
        assertThat(kernels.column("Waves")).containsExactlyInAnyOrder("8", "4");
    }

    @Test
    void withoutCodeTheClassesKeepAllCycles() throws IOException {
        copy(SMALL, "*.att", folder);
        Outcome report = Wavesmith.run("hotspots", folder);
        assertThat(report.ok()).contains("code missing", "--code-object", "immediate");
        assertThat(Csv.of("hotspots", folder).sum("Latency"))
                .isEqualTo(Csv.of("hotspots", original(SMALL)).sum("Latency"));
    }

    @Test
    void outputIsTheSameForAnyNumberOfThreads() {
        Path capture = original("gfx950_fp4_gemm");
        for (List<String> command :
                List.of(List.of("hotspots", "--format=csv"), List.of("dump", "waves"), List.of("info"))) {
            assertThat(Wavesmith.run(command, capture, "--threads", 5).ok())
                    .isEqualTo(Wavesmith.run(command, capture, "--threads", 1).ok());
        }
    }

    @Test
    void aKernelOrDispatchThatIsNotThereIsAnErrorThatListsThem() {
        assertThat(Wavesmith.run("hotspots", original("gfx1201_gemm"), "--kernel", "nope*")
                        .err())
                .contains("nope*", "r_32_32_16_2");
        assertThat(Wavesmith.run("hotspots", original(SMALL), "--dispatch", 2).err())
                .contains("no dispatch 2; it has 6");
    }

    @Test
    void theOutputNeverReplacesAFileOfTheCapture() throws IOException {
        Path trace = files(copy(SMALL, "*", folder), "*.att").getFirst();
        assertThat(Wavesmith.run("hotspots", folder, "-o", trace).status()).isEqualTo(Exit.BAD_INPUT);
        assertThat(trace).hasSameBinaryContentAs(original(SMALL).resolve(trace.getFileName()));
    }

    private static Path original(String name) {
        return Corpus.path("sqtt/" + name);
    }

    private static Path shipped(String name) {
        return original(name).resolve("expected/rocprofv3");
    }

    private static List<List<String>> costs(Object... arguments) {
        return Csv.of("hotspots", Tools.words(arguments)).select(COSTS);
    }

    private static List<List<String>> executed(Csv table) {
        return table.rows().stream().filter(row -> !row.get(3).equals("0")).toList();
    }

    private static void unzip(String name, Path to) throws IOException {
        try (FileSystem zip =
                        FileSystems.newFileSystem(files(shipped(name), "*.zip").getFirst());
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(entry.toString().substring(1));
                Files.createDirectories(copy.getParent());
                Files.copy(entry, copy);
            }
        }
    }
}
