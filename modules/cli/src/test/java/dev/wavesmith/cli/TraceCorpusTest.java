package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every record of every real capture, against AMD's decoder. */
class TraceCorpusTest {
    private record Case(Path capture, Path expected) {
        String dispatch() {
            return expected.getFileName().toString().substring("dispatch_".length());
        }

        /** AMD's decoder loses its place in these, and a listing says which instruction each record is. */
        boolean isOps() {
            return Files.exists(expected.resolveSibling("isa_listing.tsv"));
        }

        String dump(String kind) {
            return Wavesmith.run("dump", kind, capture, "--dispatch", dispatch(), "--format", "csv")
                    .ok();
        }

        List<String> expectedRows(String file) {
            return Files.exists(expected.resolve(file)) ? rows(Csv.text(expected.resolve(file))) : List.of();
        }
    }

    @TestFactory
    Stream<DynamicTest> everyDispatch() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path capture : Corpus.cases("sqtt")) {
            try (Stream<Path> entries = Files.list(capture.resolve("expected"))) {
                for (Path expected : entries.filter(
                                path -> path.getFileName().toString().startsWith("dispatch_"))
                        .sorted()
                        .toList()) {
                    Case each = new Case(capture, expected);
                    String name = capture.getFileName() + " " + expected.getFileName();
                    tests.add(dynamicTest(name + " waves", () -> wavesMatch(each)));
                    tests.add(dynamicTest(name + " other records", () -> otherRecordsMatch(each)));
                    tests.add(dynamicTest(name + " stats", () -> statsMatch(each)));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    private static void wavesMatch(Case each) {
        String dumped = each.dump("waves");
        assertThat(dumped.lines().findFirst())
                .contains(
                        "wave,se,cu,simd,slot,begin,end,instructions,unresolved,contexts,sum_duration,sum_stall,idle,exec,wait,stall");
        Map<String, String> ours = byNumber(rows(dumped), false);
        Map<String, String> theirs = byNumber(each.expectedRows("waves.csv"), each.isOps());
        assertThat(ours.values()).containsExactlyInAnyOrderElementsOf(theirs.values());
        if (!Files.exists(each.expected.resolve("instructions.csv.gz"))) return;
        List<String> instructions = each.expectedRows("instructions.csv.gz");
        assertSame(
                byWave(rows(each.dump("instructions")), ours),
                byWave(each.isOps() ? withListedAddresses(instructions, each) : instructions, theirs));
        assertSame(byWave(rows(each.dump("states")), ours), byWave(each.expectedRows("states.csv.gz"), theirs));
    }

    private static void otherRecordsMatch(Case each) {
        for (String kind : List.of("occupancy", "perf", "realtime", "other-simd")) {
            String file = kind.replace('-', '_') + ".csv";
            String dumped = each.dump(kind);
            if (Files.exists(each.expected.resolve(file))) {
                assertThat(dumped.lines().findFirst())
                        .isEqualTo(Csv.text(each.expected.resolve(file)).lines().findFirst());
            }
            assertSame(
                    Map.of(kind, rows(dumped).stream().sorted().toList()),
                    Map.of(kind, each.expectedRows(file).stream().sorted().toList()));
        }
    }

    private static void statsMatch(Case each) {
        Csv ours = Csv.of("hotspots", each.capture, "--dispatch", each.dispatch());
        List<List<String>> rows =
                new ArrayList<>(ours.select("CodeObj", "Vaddr", "Instruction", "Hitcount", "Latency", "Stall", "Idle"));
        Path file = each.expected.resolve("stats.csv");
        if (!Files.exists(file)) {
            Csv waves = Csv.parse(Csv.text(each.expected.resolve("waves.csv")));
            assertThat(ours.column("Vaddr")).allMatch("0"::equals);
            assertThat(ours.sum("Latency")).isEqualTo(waves.sum("sum_duration"));
            return;
        }
        List<List<String>> expected = Csv.parse(Csv.text(file)).rows();
        if (each.isOps()) {
            assertThat(rows).hasSize(each.expectedRows("instructions.csv.gz").size());
            assertThat(withoutText(rows.subList(0, expected.size()))).isEqualTo(withoutText(expected));
        } else {
            assertSame(Map.of("stats", rows), Map.of("stats", expected));
        }
    }

    private static List<String> rows(String csv) {
        return csv.lines().skip(1).toList();
    }

    private static List<List<String>> withoutText(List<List<String>> rows) {
        return rows.stream()
                .map(row -> Stream.concat(row.subList(0, 2).stream(), row.subList(3, row.size()).stream())
                        .toList())
                .toList();
    }

    /** Each wave's row without its number, by that number. */
    private static Map<String, String> byNumber(List<String> rows, boolean allResolved) {
        Map<String, String> waves = new HashMap<>();
        for (String row : rows) {
            String[] cells = row.split(",", -1);
            if (allResolved) cells[8] = "0";
            waves.put(cells[0], String.join(",", List.of(cells).subList(1, cells.length)));
        }
        return waves;
    }

    private static Map<String, List<String>> byWave(List<String> rows, Map<String, String> waves) {
        Map<String, List<String>> grouped = new HashMap<>();
        for (String row : rows) {
            int comma = row.indexOf(',');
            grouped.computeIfAbsent(waves.get(row.substring(0, comma)), _ -> new ArrayList<>())
                    .add(row.substring(comma + 1));
        }
        return grouped;
    }

    private static List<String> withListedAddresses(List<String> rows, Case each) {
        List<String> listing = Csv.text(each.expected.resolveSibling("isa_listing.tsv"))
                .lines()
                .toList();
        List<String> mended = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            List<String> line = List.of(listing.get(i).split("\t", -1));
            mended.add(String.join(",", List.of(rows.get(i).split(",", -1)).subList(0, 5)) + "," + line.get(1) + ","
                    + line.get(2));
        }
        return mended;
    }

    /** Shows only the rows around the first difference. */
    private static <T> void assertSame(Map<String, List<T>> ours, Map<String, List<T>> theirs) {
        assertThat(ours.keySet()).isEqualTo(theirs.keySet());
        new TreeMap<>(theirs).forEach((key, expected) -> {
            List<T> found = ours.get(key);
            int same = 0;
            while (same < found.size()
                    && same < expected.size()
                    && found.get(same).equals(expected.get(same))) same++;
            assertThat(around(found, same)).as("%s, row %d", key, same).isEqualTo(around(expected, same));
        });
    }

    private static <T> List<T> around(List<T> rows, int index) {
        return rows.subList(Math.max(0, index - 2), Math.min(rows.size(), index + 3));
    }
}
