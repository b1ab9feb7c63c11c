package dev.wavesmith.cli;

import static dev.wavesmith.cli.DeviceCode.compile;
import static dev.wavesmith.cli.DeviceCode.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.synth.SyntheticCapture;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.NodeList;

/** From source, through {@code cc} and a synthetic trace of the machine code, to the reports. */
class MarkersTest {
    private static final Path EXAMPLES = Corpus.project().resolve("examples");
    private static final String WORD = "s_ttracedata";
    private static final String SINE = "sine <&>;";
    private static final int ROUNDS = 5;
    /** An entry, a transition, an exit, and a data marker with its payload. */
    private static final List<String> ROUND = List.of(WORD, "v_sqrt", WORD, "v_sin", WORD, WORD, WORD);

    private static final int WORDS_PER_ROUND = Collections.frequency(ROUND, WORD);
    private static final int ROOT_STALL = 400;
    private static final int SINE_STALL = 1000;

    @TempDir
    Path folder;

    /** Runs phases.cl with known stalls, and notes when each word was written. */
    private static final class Phases extends KnownPath {
        final List<Long> wordTimes = new ArrayList<>();

        Phases(Code code) {
            super(code, Set.copyOf(ROUND), landmarks());
        }

        private static List<String> landmarks() {
            List<String> all = new ArrayList<>(List.of(WORD));
            for (int round = 0; round < ROUNDS; round++) all.addAll(ROUND);
            all.add(WORD);
            return all;
        }

        @Override
        public long stall(CodeLine line, long visit, long now) {
            if (line.mnemonic().startsWith("v_sqrt")) return ROOT_STALL;
            return line.mnemonic().startsWith("v_sin") ? SINE_STALL * (visit + 1) : 0;
        }

        @Override
        public int data(CodeLine line, long visit) {
            return ROUNDS - (int) visit;
        }

        @Override
        public void ran(CodeLine line, long time, long issue) {
            if (line.mnemonic().startsWith(WORD)) wordTimes.add(issue);
        }

        /** For each round, the cycles from one of its words to the next. */
        long[] cyclesAfter(int word) {
            return IntStream.range(0, ROUNDS)
                    .map(round -> 1 + round * WORDS_PER_ROUND + word)
                    .mapToLong(at -> wordTimes.get(at + 1) - wordTimes.get(at))
                    .toArray();
        }
    }

    private Phases trace(String clang, String target, String options) {
        Path object = folder.resolve("phases.co");
        Wavesmith.run(
                        "cc",
                        options,
                        "--",
                        compile(clang, target, source("phases.cl")),
                        "-O2",
                        "-gline-tables-only",
                        "-o",
                        object)
                .ok();
        SyntheticCapture capture = new SyntheticCapture(folder.resolve("capture"), object);
        Phases wave = new Phases(capture.code());
        capture.dispatch(1, "phases", run -> run.workgroup(SyntheticCapture.FIRST_CYCLE, 2, 1, _ -> wave));
        return wave;
    }

    private static List<String> row(Object... cells) {
        return Stream.of(cells).map(String::valueOf).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "clang-19, gfx90a, --scope-guard=inline", "clang-22, gfx950, --scope-guard=block",
        "clang-22, gfx1030, --scope-cu=-1", "clang-19, gfx1100, --scope-guard=block",
        "clang-22, gfx1201, --scope-guard=inline", "clang-22, gfx1250, --id-block=9"
    })
    void regionsComeBackByNameWithTheirCycles(String clang, String target, String options) {
        Phases wave = trace(clang, target, options);
        Path capture = folder.resolve("capture");
        long all = wave.wordTimes.getLast() - wave.wordTimes.getFirst();
        long root = wave.cyclesAfter(0)[0];
        long[] sines = wave.cyclesAfter(1);
        long sine = Arrays.stream(sines).sum();
        long sineStalls = SINE_STALL * ROUNDS * (ROUNDS + 1) / 2;

        Csv regions = Csv.of("markers", capture);
        assertThat(regions.select("Region", "Count", "Total", "Self", "Median", "P99"))
                .containsExactly(
                        row("all", 1, all, all - sine - ROUNDS * root, all, all),
                        row(SINE, ROUNDS, sine, sine, sines[ROUNDS / 2], sines[ROUNDS - 1]),
                        row("root", ROUNDS, ROUNDS * root, ROUNDS * root, root, root));
        Csv byRegion = Csv.of("hotspots", capture, "--by", "region");
        assertThat(byRegion.column("Region")).containsExactlyInAnyOrder(SINE, "root", "all", "(no region)");
        // A wait takes a few cycles even when there is nothing to wait for.
        assertThat(Long.parseLong(regions.column("Stall").get(1))).isBetween(sineStalls, sineStalls + 200);
        assertThat(Long.parseLong(regions.column("Stall").get(2)))
                .isBetween(1L * ROUNDS * ROOT_STALL, ROUNDS * ROOT_STALL + 200L);
        for (String cost : List.of("Hitcount", "Latency", "Stall", "Idle")) {
            assertThat(byRegion.sum(cost))
                    .as(cost)
                    .isEqualTo(Csv.of("hotspots", capture).sum(cost));
        }
        assertThat(Csv.of("markers", capture, "--table", "points").select("Point", "Count", "Min", "Mean", "Max"))
                .containsExactly(row("left", ROUNDS, 1, 3.0, ROUNDS));
        assertThat(Wavesmith.run("markers", capture, "--format", "csv").err())
                .hasLineCount(1)
                .contains("synthetic");
    }

    @Test
    void flameGraphsHoldTheStacks() throws Exception {
        Phases wave = trace("clang-22", "gfx942", "--scope-cu=-1");
        Path capture = folder.resolve("capture");
        Path svg = folder.resolve("flame.svg");
        long roots = ROUNDS * wave.cyclesAfter(0)[0];

        assertThat(Wavesmith.run("markers", capture, "--svg", svg, "--folded", "-")
                        .ok())
                .hasLineCount(4)
                .contains("phases;all;root " + roots + "\n", "phases;all;sine <&>, ");
        NodeList titles = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(svg.toFile())
                .getElementsByTagName("title");
        assertThat(IntStream.range(0, titles.getLength())
                        .mapToObj(i -> titles.item(i).getTextContent()))
                .hasSize(5)
                .anyMatch(title -> title.startsWith("root: " + Texts.grouped(roots) + " cycles"))
                .anyMatch(title -> title.startsWith(SINE + ": "));
        assertThat(Wavesmith.run("markers", capture, "--instructions", "--folded", "-")
                        .ok())
                .containsPattern("(?m)^phases;all;root;phases.cl:10;v_sqrt.* " + ROUNDS * (ROOT_STALL + 4) + "$")
                .containsPattern("(?m)^phases;[^;]*;s_endpgm");
    }

    @Test
    void addressTracesShowConflictsAndCoalescing() {
        // Half a wave reads two columns of 16 words, which lie in two banks each; a row fills half a cache line.
        assertThat(Csv.of("markers", EXAMPLES.resolve("addresses"), "--table", "accesses")
                        .select("Access", "Lanes", "Used", "Ideal", "Unit"))
                .containsExactly(
                        row("lds_load", 64.0, 16.0, 2.0, "passes"),
                        row("load", 64.0, 4.0, 2.0, "lines"),
                        row("lds_store", 64.0, 2.0, 2.0, "passes"),
                        row("store", 64.0, 2.0, 2.0, "lines"));
    }

    @Test
    void aDecodedFolderGivesWhatItsTraceDoes() {
        Path raw = EXAMPLES.resolve("markers");
        Wavesmith.run("export", raw, "--to", "rocprofv3", "-o", folder.resolve("decoded"))
                .ok();
        for (String table : List.of("regions", "points")) {
            assertThat(Csv.of("markers", folder.resolve("decoded"), "--table", table))
                    .isEqualTo(Csv.of("markers", raw, "--table", table));
        }
    }

    @Test
    void theReportIsTheSameForAnyNumberOfThreads() {
        List<Path> both = List.of(EXAMPLES.resolve("markers"), EXAMPLES.resolve("addresses"));
        assertThat(Wavesmith.run("markers", both, "--threads", 4).ok())
                .contains("256 waves wrote 2,304 records", "(synthetic capture)")
                .isEqualTo(Wavesmith.run("markers", both, "--threads", 1).ok());
    }

    @Test
    void aCaptureWithoutMarkersSaysHowToGetSome() {
        assertThat(Wavesmith.run("markers", EXAMPLES.resolve("gemm")).ok()).contains("no markers", "wavesmith cc");
        Outcome noSuchKernel = Wavesmith.run("markers", EXAMPLES.resolve("markers"), "--kernel", "other");
        assertThat(noSuchKernel.status()).isEqualTo(2);
        assertThat(noSuchKernel.err()).contains("the capture has transpose");
    }
}
