package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code explain} on real captures, against what AMD's decoder and rocprofv3 found in them. */
class ExplainCorpusTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String BLAMED = "(global|scratch|lds|scalar|other)_wait";

    static List<Path> captures() {
        return Corpus.cases("sqtt");
    }

    static List<Path> decodedByRocprofv3() throws IOException {
        try (Stream<Path> files = Files.walk(Corpus.path("sqtt"))) {
            return files.filter(file -> file.toString().endsWith(".zip"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("captures")
    void everyCycleHasOneCauseAndEveryWaitItsLoads(Path capture) throws IOException {
        Map<String, List<JsonNode>> tables = tables(capture);
        List<JsonNode> budget = tables.getOrDefault("budget", List.of());

        assertThat(sum(budget, "cycles", ".*")).isEqualTo(lives(capture));
        for (JsonNode row : budget) {
            long notIssuing = row.path("cause").asText().equals("issuing")
                    ? 0
                    : row.path("cycles").asLong();
            assertThat(row.path("hidden").asLong()).isNotNegative();
            assertThat(row.path("hidden").asLong() + row.path("exposed").asLong())
                    .isEqualTo(notIssuing);
        }
        List<JsonNode> waits = tables.getOrDefault("waits", List.of());
        assertThat(sum(waits, "cycles", ".*")).isEqualTo(sum(budget, "cycles", BLAMED));
        assertThat(sum(waits, "exposed", ".*")).isEqualTo(sum(budget, "exposed", BLAMED));

        List<JsonNode> barriers = tables.getOrDefault("barriers", List.of());
        assertThat(barriers).allMatch(row -> row.path("cycles").asLong() > 0);
        assertThat(sum(barriers, "cycles", ".*")).isEqualTo(sum(budget, "cycles", "barrier"));
        if (!budget.isEmpty()) assertThat(sum(budget, "cycles", "draining")).isPositive();
        if (!CaptureFolders.files(capture, "*.{out,tsv}").isEmpty())
            assertThat(20 * sum(budget, "cycles", "unexplained_wait"))
                    .isLessThanOrEqualTo(sum(budget, "cycles", ".*_wait"));
        // Only RDNA has SIMDs that are not traced.
        if (capture.getFileName().toString().startsWith("gfx9"))
            assertThat(20 * sum(barriers, "cycles", "not_traced"))
                    .isLessThanOrEqualTo(sum(budget, "cycles", "barrier"));
        for (JsonNode finding : tables.getOrDefault("findings", List.of()))
            assertThat(finding.path("bound").asLong()).isBetween(0L, sum(budget, "cycles", ".*"));
    }

    @ParameterizedTest
    @MethodSource("decodedByRocprofv3")
    void linksAreRocprofv3sWaitcntLists(Path zip) throws IOException {
        Map<String, Long> theirs = new TreeMap<>();
        try (FileSystem folder = FileSystems.newFileSystem(zip);
                Stream<Path> files = Files.list(folder.getPath("/"))) {
            Map<Integer, String> addresses = new HashMap<>();
            for (JsonNode row : read(folder.getPath("code.json")).path("code"))
                addresses.put(
                        row.path(2).asInt(), "0x" + Long.toHexString(row.path(5).asLong()));
            for (Path wave :
                    files.filter(file -> file.toString().contains("_wv")).toList()) {
                for (JsonNode wait : read(wave).path("wave").path("waitcnt")) {
                    for (JsonNode load : wait.path(1)) {
                        String link = addresses.get(wait.path(0).asInt()) + " "
                                + addresses.get(load.path(0).asInt());
                        theirs.merge(link, 1L, Long::sum);
                    }
                }
            }
        }
        Map<String, Long> ours = new TreeMap<>();
        for (List<String> row :
                table("waits", raw(zip), "--dispatch", dispatch(zip)).select("wait_address", "address", "count"))
            ours.put(row.get(0) + " " + row.get(1), Long.parseLong(row.get(2)));

        assertThat(ours).isNotEmpty().containsExactlyInAnyOrderEntriesOf(theirs);
    }

    @ParameterizedTest
    @MethodSource("decodedByRocprofv3")
    void aDecodedFolderHasTheBudgetOfItsRawTraces(Path zip) {
        String[] columns = {"region", "cause", "cycles", "exposed"};

        assertThat(table("budget", zip).select(columns))
                .isEqualTo(
                        table("budget", raw(zip), "--dispatch", dispatch(zip)).select(columns));
    }

    @Test
    void exposedCyclesAndIterationsFollowFromTheDecodersRecords() {
        Path capture = Corpus.path("sqtt/gfx1100_gemm");
        Csv records = Csv.parse(Csv.text(capture.resolve("expected/dispatch_3/instructions.csv.gz")));
        BitSet working = new BitSet();
        List<int[]> waits = new ArrayList<>();
        Map<String, Integer> lastBranch = new HashMap<>();
        List<Integer> iterations = new ArrayList<>();
        for (List<String> row : records.select("wave", "time", "stall", "duration", "category", "vaddr")) {
            int time = Integer.parseInt(row.get(1));
            int end = time + Integer.parseInt(row.get(3));
            if (!row.get(4).matches("9|11")) working.set(time + Integer.parseInt(row.get(2)), end);
            // A wait's last three cycles are its own turn.
            if (Integer.parseInt(row.get(5)) == 0x183c) waits.add(new int[] {time, end - 3});
            if (!row.get(4).equals("7")) continue;
            Integer before = lastBranch.put(row.get(0), end);
            if (before != null) iterations.add(end - before);
        }
        long exposed = waits.stream()
                .mapToLong(wait ->
                        wait[1] - wait[0] - working.get(wait[0], wait[1]).cardinality())
                .sum();

        assertThat(table("waits", capture, "--dispatch", 3)
                        .where("wait_address", "0x183c")
                        .sum("exposed"))
                .isEqualTo(exposed);
        Csv loop = table("regions", capture, "--dispatch", 3).where("role", "loop");
        assertThat(loop.select("addresses", "entries", "trips_min", "trips_max"))
                .containsExactly(List.of("0x17c8..0x1954", "4", "16", "16"));
        assertThat(loop.number("iteration_median"))
                .isEqualTo((double) iterations.stream().sorted().toList().get(iterations.size() / 2));
    }

    @Test
    void theFp4GemmLeavesItsMatrixPipeIdleAndEndsInATail() {
        Path capture = Corpus.path("sqtt/gfx950_fp4_gemm");
        Csv loop = table("regions", capture).where("role", "loop");

        // Two waves share a SIMD, and each has 32 MFMAs of 16 cycles in each of its 31 iterations.
        double expected = 2.0 * 32 * 16 * 31 * 56 / loop.sum("cycles");
        for (String column : List.of("matrix_use", "matrix_use_simd0", "matrix_use_simd3"))
            assertThat(loop.number(column)).isCloseTo(expected, within(0.005));
        assertThat(table("findings", capture).column("topic")).startsWith("issue_bound", "tail", "memory_pipe");
        // The launch adds the LDS, so only the trace has its size.
        assertThat(table("kernels", capture).select("fitting_waves_per_simd", "limited_by", "lds_bytes"))
                .containsExactly(List.of("2", "VGPRs, LDS", "139520"));
    }

    @Test
    void theFirstFindingIsWhatAnEngineerWouldMendFirst() {
        assertThat(List.of(
                        "gfx942_global_load_reuse",
                        "gfx1100_gemm",
                        "gfx942_mla_listing",
                        "gfx1201_wmma",
                        "gfx942_mla_no_codeobj"))
                .map(name -> table("findings", Corpus.path("sqtt/" + name)).first("topic"))
                .containsExactly("memory_pipe", "global_latency", "spills", "matrix_bound", "no_code");
    }

    @ParameterizedTest
    @MethodSource("captures")
    void theReportFitsAScreenWhateverTheThreads(Path capture) {
        String report = Wavesmith.run("explain", capture, "--threads", 1).ok();

        assertThat(report.lines()).hasSizeLessThanOrEqualTo(50);
        assertThat(Wavesmith.run("explain", capture, "--threads", 4).ok()).isEqualTo(report);
    }

    private static Csv table(String name, Object... arguments) {
        return Csv.of("explain", "--table", name, List.of(arguments));
    }

    private static Map<String, List<JsonNode>> tables(Path capture) throws IOException {
        Map<String, List<JsonNode>> tables = new HashMap<>();
        for (String line : Wavesmith.run("explain", capture, "--format", "jsonl")
                .ok()
                .lines()
                .toList()) {
            JsonNode row = JSON.readTree(line);
            tables.computeIfAbsent(row.path("type").asText(), _ -> new ArrayList<>())
                    .add(row);
        }
        return tables;
    }

    private static long sum(List<JsonNode> rows, String column, String causes) {
        return rows.stream()
                .filter(row -> row.path("cause").asText().matches(causes))
                .mapToLong(row -> row.path(column).asLong())
                .sum();
    }

    /** Of the waves that left records, by AMD's decoder. */
    private static long lives(Path capture) throws IOException {
        try (Stream<Path> files = Files.walk(capture.resolve("expected"))) {
            return files.filter(file -> file.endsWith("waves.csv"))
                    .map(file -> Csv.parse(Csv.text(file)).where("instructions", "[1-9].*"))
                    .mapToLong(waves -> waves.sum("end") - waves.sum("begin"))
                    .sum();
        }
    }

    private static Path raw(Path zip) {
        return zip.resolve("../../..").normalize();
    }

    private static String dispatch(Path zip) {
        return zip.toString().replaceFirst(".*_(\\d+)\\.zip", "$1");
    }

    private static JsonNode read(Path file) throws IOException {
        return JSON.readTree(Files.readAllBytes(file));
    }
}
