package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code export --to rocprofv3}, against the folders that rocprofv3 wrote. */
class Rocprofv3ExportTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Path EXAMPLES = Corpus.project().resolve("examples");
    /** From a rocprofv3 that packed its occupancy, and had no stalls in its code. */
    private static final String EARLY = "gfx950_fp4_gemm";

    @TempDir
    Path out;

    static List<Path> captures() {
        return Corpus.cases("sqtt");
    }

    @ParameterizedTest
    @MethodSource("captures")
    void itReadsBackAsTheSameHotspotsAndHoldsRocprofv3sData(Path capture) throws IOException {
        export(capture);

        assertThat(Wavesmith.run("hotspots", out, "--format", "csv").ok())
                .isEqualTo(Wavesmith.run("hotspots", capture, "--format", "csv").ok());
        Path shipped = capture.resolve("expected/rocprofv3");
        for (Path file : Files.exists(shipped) ? list(shipped) : List.<Path>of()) {
            String name = file.getFileName().toString();
            if (name.endsWith(".csv")) assertSameStats(out.resolve(name), file);
            else assertSameFolder(out.resolve(name.replace(".zip", "")), file, capture.endsWith(EARLY));
        }
    }

    private static void assertSameStats(Path ours, Path theirs) {
        String[] columns = {"CodeObj", "Vaddr", "Instruction", "Hitcount", "Latency", "Stall", "Idle"};
        assertThat(Csv.parse(Csv.text(ours)).select(columns))
                .isEqualTo(Csv.parse(Csv.text(theirs)).select(columns));
    }

    private static void assertSameFolder(Path ours, Path zip, boolean isEarly) throws IOException {
        try (FileSystem theirs = FileSystems.newFileSystem(zip)) {
            for (Path file : list(theirs.getPath("/"))) {
                String name = file.getFileName().toString();
                if (!name.endsWith(".json") || (isEarly && name.equals("occupancy.json"))) continue;
                JsonNode expected = read(file);
                JsonNode actual = read(ours.resolve(name));
                if (name.endsWith("_perfcounter.json")) {
                    // Newer decoders find a few more samples.
                    assertThat(actual.path("data")).as(name).containsAll(expected.path("data"));
                } else {
                    assertThat(comparable(name, actual, isEarly))
                            .as(name)
                            .isEqualTo(comparable(name, expected, isEarly));
                }
            }
        }
    }

    /** Sets aside the differences that docs/export.md lists. */
    private static Object comparable(String name, JsonNode file, boolean isEarly) {
        List<String> rows = new ArrayList<>();
        switch (name) {
            case "filenames.json" -> {
                return ((ObjectNode) file).without("counter_names");
            }
            case "code.json" -> {
                if (isEarly) return earlyColumns(file.path("code"));
                for (JsonNode row : file.path("code")) {
                    if (row.path(0).asText().startsWith(";")) ((ArrayNode) row).set(3, "");
                    rows.add(row.toString());
                }
            }
            case "occupancy.json" -> {
                for (int engine = 0; engine < 32; engine++) {
                    for (JsonNode row : file.path("" + engine)) {
                        ((ArrayNode) row)
                                .set(5, file.path("dispatches").path(row.path(5).asText()));
                        rows.add(engine + ": " + row);
                    }
                }
            }
            default -> {
                return file;
            }
        }
        assertThat(rows).isNotEmpty();
        return rows;
    }

    /** It also listed padding, gave the innermost source line alone, and put the line before in place of line 0. */
    private static List<String> earlyColumns(JsonNode code) {
        List<String> ran = new ArrayList<>();
        String source = "";
        for (JsonNode row : code) {
            String innermost = row.path(3).asText().split(" -> ", -1)[0];
            if (!innermost.endsWith(":0")) source = innermost;
            if (row.path(6).asLong() > 0)
                ran.add(List.of(row.path(0), row.path(2), source, row.path(5), row.path(6))
                        .toString());
        }
        assertThat(ran).isNotEmpty();
        return ran;
    }

    @Test
    void otherRecordsAndMarkersSurviveToo() {
        Path rdna = Corpus.path("sqtt/gfx1100_gemm");
        export(rdna, EXAMPLES.resolve("markers"));

        for (String kind : List.of("occupancy", "other-simd", "realtime")) {
            assertThat(Csv.of("dump", kind, out.resolve("gfx1100_gemm")).rows())
                    .as(kind)
                    .containsExactlyInAnyOrderElementsOf(
                            Csv.of("dump", kind, rdna).rows());
        }
        assertThat(Wavesmith.run("markers", out.resolve("markers")).ok())
                .contains("(synthetic capture)")
                .isEqualTo(Wavesmith.run("markers", EXAMPLES.resolve("markers")).ok());
    }

    @Test
    void sourceIsCopiedOnlyFromNamedFoldersAndSnapshots() throws IOException {
        Path gemm = EXAMPLES.resolve("gemm");
        String folder = "/ui_output_agent_0_dispatch_1";
        Wavesmith.run("export", gemm, "--to", "rocprofv3", "-o", out.resolve("bare"))
                .ok();
        Wavesmith.run("export", gemm, "--to", "rocprofv3", "-o", out.resolve("named"), "--source", gemm)
                .ok();
        Wavesmith.run("export", out.resolve("named"), "--to", "rocprofv3", "-o", out.resolve("again"))
                .ok();

        assertThat(list(out.resolve("bare" + folder)))
                .noneMatch(file -> file.getFileName().toString().startsWith("source_"));
        assertThat(out.resolve("again" + folder + "/source_0_gemm.hip"))
                .hasSameTextualContentAs(gemm.resolve("gemm.hip"));
        assertThat(read(out.resolve("again" + folder + "/snapshots.json"))
                        .findPath("gemm.hip")
                        .asText())
                .isEqualTo("source_0_gemm.hip");
    }

    @Test
    void nothingIsReplacedAndABundleNeedsTraces() {
        export(EXAMPLES.resolve("gemm"));

        assertThat(Wavesmith.run("export", out, "--to", "rocprofv3", "-o", out).err())
                .contains("dispatch_1: exists");
        assertThat(Wavesmith.run("export", EXAMPLES.resolve("iree/cpu.ireeprof"), "--to", "rocprofv3", "-o", out)
                        .err())
                .contains("cpu has no thread trace");
    }

    private void export(Path... captures) {
        Wavesmith.run("export", List.of(captures), "--to", "rocprofv3", "-o", out)
                .ok();
    }

    private static JsonNode read(Path file) throws IOException {
        return JSON.readTree(Files.readAllBytes(file));
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
