package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code query}, and the same tables as Parquet. */
class QueryTest {
    private static final Path EXAMPLES = Corpus.project().resolve("examples");
    private static final Path GEMM = EXAMPLES.resolve("gemm");
    private static final Path BUNDLE = EXAMPLES.resolve("iree/before.ireeprof");
    private static final Path MANUAL = Corpus.project().resolve("docs/query.md");

    @TempDir
    Path folder;

    @Test
    void theManualsQueriesGiveRows() throws IOException {
        List<String> queries = Pattern.compile("(?s)```sql\n(.*?)```")
                .matcher(Files.readString(MANUAL))
                .results()
                .map(found -> found.group(1))
                .toList();

        assertThat(queries).hasSize(10);
        for (String query : queries) {
            Csv result = Csv.of("query", query, GEMM, EXAMPLES.resolve("markers"), BUNDLE);
            assertThat(result.rows()).as(query).isNotEmpty();
        }
    }

    @Test
    void theManualNamesEveryTableAndEachColumnOfATrace() throws IOException {
        String manual = Files.readString(MANUAL);
        String columns = "SELECT table_name, column_name FROM information_schema.columns";
        for (List<String> column : Csv.of("query", columns, GEMM).rows()) {
            assertThat(manual).contains("`" + column.getFirst() + "`");
            Matcher row =
                    Pattern.compile("(?m)^\\| `" + column.getFirst() + "` .*").matcher(manual);
            if (row.find()) assertThat("`capture` `dispatch` " + row.group()).contains("`" + column.getLast() + "`");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx950_torch_kernels", "gfx942_mla_listing", "gfx1100_ops", "gfx1201_gemm"})
    void sumsEqualHotspots(String name) {
        Path capture = Corpus.path("sqtt/" + name);
        String sums = "SELECT codeobj, vaddr, %s::BIGINT, sum(%s), sum(stall), sum(idle) FROM %s GROUP BY ALL";
        List<List<String>> expected =
                Csv.of("hotspots", capture).select("CodeObj", "Vaddr", "Hitcount", "Latency", "Stall", "Idle").stream()
                        .filter(row -> !row.get(2).equals("0"))
                        .toList();

        assertThat(expected).isNotEmpty();
        assertThat(sorted(Csv.of("query", sums.formatted("count(*)", "duration", "instructions"), capture)
                        .rows()))
                .isEqualTo(sorted(expected));
        assertThat(sorted(Csv.of("query", sums.formatted("sum(hits)", "latency", "code WHERE hits > 0"), capture)
                        .rows()))
                .isEqualTo(sorted(expected));
    }

    @Test
    void recordsWithoutAnAddressJoinOnce() {
        Path capture = Corpus.path("sqtt/gfx942_mla_no_codeobj");
        String joined = "SELECT count(*) AS n FROM instructions JOIN code USING (capture, dispatch, codeobj, vaddr)";

        assertThat(Csv.of("query", joined, capture).sum("n")).isEqualTo(1_082_128);
        assertThat(Wavesmith.run("query", "SELECT count(*) FROM waves", capture).err())
                .contains("code missing");
    }

    @Test
    void aWavesStatesFollowEachOtherFromItsStart() {
        String gaps = """
                SELECT count(*) AS runs, count(*) FILTER (time != expected) AS gaps FROM (
                  SELECT time, begin + sum(duration) OVER (PARTITION BY wave ORDER BY time, duration) - duration AS expected
                  FROM states JOIN waves USING (wave) WHERE duration > 0)""";
        Csv result = Csv.of("query", gaps, Corpus.path("sqtt/gfx1100_gemm"));

        assertThat(result.sum("runs")).isGreaterThan(1000);
        assertThat(result.sum("gaps")).isZero();
    }

    @Test
    void aBundlesTablesAgreeWithIreeProfile() {
        Path bundle = Corpus.path("ireeprof/gpu-counters-metrics/input.ireeprof");
        String export = Csv.text(bundle.resolveSibling("expected/export.jsonl.gz"));
        List<String> durations = Pattern.compile("\"record_type\":\"dispatch_event\".*\"duration_ns\":(\\d+)")
                .matcher(export)
                .results()
                .map(found -> found.group(1))
                .toList();
        long counted = Pattern.compile("\"record_type\":\"counter_sample\".*\"values\":\\[([\\d,]+)]")
                .matcher(export)
                .results()
                .flatMap(found -> Stream.of(found.group(1).split(",", -1)))
                .mapToLong(Long::parseLong)
                .sum();

        assertThat(Csv.of("query", "SELECT duration_ns FROM dispatch_events", bundle)
                        .column("duration_ns"))
                .isNotEmpty()
                // The export rounds each end by itself.
                .zipSatisfy(
                        durations,
                        (ours, theirs) -> assertThat(Long.parseLong(ours) - Long.parseLong(theirs))
                                .isBetween(-1L, 1L));
        assertThat(Csv.of("query", "SELECT value FROM counter_values", bundle).sum("value"))
                .isPositive()
                .isEqualTo(counted);
    }

    @Test
    void parquetHoldsTheSameTablesAndGrowsByCapture() throws IOException {
        Path fleet = folder.resolve("fleet");
        String odd = "it's a/b=c*";
        Wavesmith.run("export", GEMM, "--to", "parquet", "-o", fleet, "--name", odd)
                .ok();
        Wavesmith.run("export", GEMM, BUNDLE, "--to", "parquet", "-o", fleet).ok();
        String read = "read_parquet('" + fleet + "/%s/*/*.parquet', hive_partitioning = true)";

        for (String table : List.of("instructions", "code", "dispatch_events")) {
            String stored = "SELECT capture, * EXCLUDE (capture) FROM " + read + " WHERE capture IN ('gemm', 'before')";
            assertThat(Wavesmith.run("query", stored.formatted(table), GEMM, "--format", "csv")
                            .ok())
                    .isEqualTo(Wavesmith.run("query", "FROM " + table, GEMM, BUNDLE, "--format", "csv")
                            .ok());
        }
        assertThat(Csv.of("query", "SELECT capture FROM " + read.formatted("dispatches"), GEMM)
                        .column("capture"))
                .containsExactlyInAnyOrder("gemm", odd);
        assertThat(Wavesmith.run("export", GEMM, "--to", "parquet", "-o", fleet).err())
                .contains("capture=gemm: exists");
        try (Stream<Path> tables = Files.list(fleet)) {
            assertThat(tables).allMatch(table -> !table.getFileName().toString().startsWith("."));
        }
    }

    @Test
    void twoProcessesInOneFolderAreTwoCapturesAndNamesStayText() throws IOException {
        Path both = Files.createDirectory(folder.resolve("=1'); DROP VIEW waves; --"));
        for (String process : List.of("7", "8")) {
            for (String file : List.of("_0_shader_engine_0_1.att", "_gfx942_code_object_id_1.out")) {
                Files.copy(GEMM.resolve("synthetic" + file), both.resolve(process + file));
            }
        }

        assertThat(Csv.of("query", "SELECT capture, count(DISTINCT wave) FROM waves GROUP BY 1 ORDER BY 1", both)
                        .rows())
                .containsExactly(
                        List.of("'=1'); DROP VIEW waves; --#1", "16"), List.of("'=1'); DROP VIEW waves; --#2", "16"));
    }

    @Test
    void aLimitEndsTheScanAndErrorsNameTheirCause() {
        Path large = Corpus.path("sqtt/gfx950_fp4_gemm");
        Outcome unknown = Wavesmith.run("query", "SELECT nope FROM waves", GEMM);

        assertThat(Csv.of("query", "FROM instructions LIMIT 3", large).rows()).hasSize(3);
        assertThat(Wavesmith.run("query", "FROM instructions", large).ok()).hasLineCount(101);
        assertThat(Wavesmith.run("query", "SELECT 1.5 a, 0.25::DOUBLE b, NULL c, [1] d", GEMM, "--format", "jsonl")
                        .ok())
                .isEqualTo("{\"a\":1.5,\"b\":0.25,\"c\":null,\"d\":\"[1]\"}\n");
        assertThat(unknown.status()).isEqualTo(Exit.BAD_INPUT);
        assertThat(unknown.err()).contains("\"nope\" not found");
        assertThat(Wavesmith.run(
                                "query",
                                "FROM device_metric_values",
                                Corpus.path("ireeprof/edit-missing-metric-descriptors/input.ireeprof"))
                        .err())
                .contains("metric")
                .doesNotContain("Exception");
    }

    private static List<String> sorted(List<List<String>> rows) {
        return rows.stream().map(List::toString).sorted().toList();
    }
}
