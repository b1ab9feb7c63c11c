package dev.wavesmith.bench;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.predict.Laps;
import dev.wavesmith.timing.predict.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Scores the cycle model and llvm-mca against the corpus's real kernels. Each kernel is predicted with figures that
 * were fitted without any capture of it. The figures for the table, fitted to all of them, come last.
 */
final class AccuracySuite {
    private static final int PEER_ITERATIONS = 100;
    private static final int NAME_WIDTH = 32;

    private record Row(RealKernel real, Score ours, double peer) {}

    private record Figure(String name, ToDoubleFunction<Row> error) {}

    private static final List<Figure> FIGURES = List.of(
            new Figure("no trace", row -> row.real.error(row.ours.untraced())),
            new Figure("--waves", row -> row.real.error(row.ours.withWaves())),
            new Figure("--trace", row -> row.real.error(row.ours.traced())),
            new Figure("llvm-mca", row -> row.real.error(row.peer)),
            new Figure("blocks", row -> row.ours.blockError()));

    private final Bench bench;
    private final List<RealKernel> corpus;
    private final Map<String, Map<Parameter, Integer>> fitsWithout = new HashMap<>();

    private AccuracySuite(Bench bench) throws IOException {
        this.bench = bench;
        this.corpus = RealKernel.inCorpus(bench.corpus());
    }

    static void run(Bench bench) throws IOException {
        AccuracySuite suite = new AccuracySuite(bench);
        List<Row> rows = new ArrayList<>();
        for (RealKernel real : suite.corpus) {
            if (real.isScored() && bench.wants(real.capture())) rows.add(suite.score(real));
        }
        suite.writeKernels(rows);
        suite.writeTargets(rows);
        suite.writeBlocks(rows);
        if (bench.wants("figures")) {
            for (boolean gfx9 : List.of(true, false)) {
                bench.out().line((gfx9 ? "gfx9: " : "RDNA: ") + suite.fit(gfx9, ""));
            }
        }
    }

    private Row score(RealKernel real) throws IOException {
        boolean gfx9 = real.isGfx9();
        Timings timings =
                Fit.apply(fitsWithout.computeIfAbsent(gfx9 + real.name(), _ -> fit(gfx9, real.name())), real.target());
        return new Row(real, Score.of(real, timings), peer(real));
    }

    /** The captures are too few for each chip to have its own fit. */
    private Map<Parameter, Integer> fit(boolean gfx9, String without) {
        return Fit.to(corpus.stream()
                .filter(real -> real.isGfx9() == gfx9 && !real.name().equals(without))
                .toList());
    }

    /** llvm-mca follows no branches, so it is given the path that the trace shows. */
    private double peer(RealKernel real) throws IOException {
        ControlFlow flow = real.kernel().flow();
        Profile profile = real.all().profile(Timings.of(real.target()));
        Loop loop = real.loop();
        int[] path = loop == null
                ? profile.routes().getFirst()
                : typicalIteration(profile.routes().getFirst(), loop);
        StringBuilder text = new StringBuilder("top:\n");
        for (int block : path) {
            for (int at = flow.start(block); at < flow.end(block); at++) {
                text.append(flow.code()[at].toString().replaceAll("\\.L\\w+$", "top"))
                        .append('\n');
            }
        }
        Path file = Files.writeString(bench.scratch("accuracy").resolve("path.s"), text);
        return new LlvmMca(bench).cycles(file, real.target(), loop == null ? 1 : PEER_ITERATIONS);
    }

    /** The blocks of the iteration of median length, with every pass of its inner loops. */
    private static int[] typicalIteration(int[] route, Loop loop) {
        List<int[]> iterations = new ArrayList<>();
        for (int from = 0; from < route.length; from++) {
            if (route[from] != loop.header()) continue;
            int to = from + 1;
            while (to < route.length && route[to] != loop.header() && loop.contains(route[to])) to++;
            iterations.add(Arrays.copyOfRange(route, from, to));
        }
        iterations.sort(Comparator.comparingInt(blocks -> blocks.length));
        return iterations.get(iterations.size() / 2);
    }

    private void writeKernels(List<Row> rows) {
        List<Column> columns = new ArrayList<>(List.of(
                Column.text("capture"),
                Column.text("kernel"),
                Column.text("of"),
                Column.number("waves"),
                Column.number("measured")));
        for (Figure figure : FIGURES.subList(0, FIGURES.size() - 1)) {
            columns.addAll(List.of(Column.number(figure.name), Column.number("%")));
        }
        columns.add(Column.number("blocks %"));
        try (Table table = Table.open(Format.TEXT, bench.out(), columns)) {
            for (Row row : rows) {
                RealKernel real = row.real;
                table.add(real.capture()).add(Texts.shorten(real.name(), NAME_WIDTH));
                table.add(real.loop() == null ? "wave" : "loop")
                        .add(real.launched().waves())
                        .add(real.measured(), 0);
                for (double cycles : List.of(row.ours.untraced(), row.ours.withWaves(), row.ours.traced(), row.peer)) {
                    table.add(cycles, 0).add(100 * real.error(cycles), 1);
                }
                table.add(100 * row.ours.blockError(), 1).endRow();
            }
        }
    }

    private void writeTargets(List<Row> rows) {
        Map<String, List<Row>> byTarget = new TreeMap<>(Map.of("all", rows));
        for (Row row : rows)
            byTarget.computeIfAbsent(row.real.target().toString(), _ -> new ArrayList<>())
                    .add(row);
        List<Column> columns = new ArrayList<>(List.of(Column.text("target"), Column.number("kernels")));
        for (Figure figure : FIGURES)
            columns.addAll(List.of(Column.number(figure.name + " %"), Column.number("worst")));
        try (Table table = Table.open(Format.TEXT, bench.out().append('\n'), columns)) {
            byTarget.forEach((target, ofTarget) -> {
                table.add(target).add(ofTarget.size());
                for (Figure figure : FIGURES) {
                    double[] errors = ofTarget.stream()
                            .mapToDouble(row -> 100 * Math.abs(figure.error.applyAsDouble(row)))
                            .filter(Double::isFinite)
                            .sorted()
                            .toArray();
                    if (errors.length == 0) table.addEmpty().addEmpty();
                    else table.add(Bench.median(errors), 1).add(errors[errors.length - 1], 1);
                }
                table.endRow();
            });
        }
    }

    /** Every block's score, which is too long for a screen. */
    private void writeBlocks(List<Row> rows) throws IOException {
        StringBuilder text = new StringBuilder("capture,kernel,block,instructions,visits,measured,predicted\n");
        for (Row row : rows) {
            ControlFlow flow = row.real.kernel().flow();
            Laps measured = row.real.scored().laps();
            Laps modelled = row.ours.blocks();
            for (int block = 0; modelled != null && block < flow.blockCount(); block++) {
                if (measured.visits(block) == 0) continue;
                text.append("%s,%s,%d,%d,%d,%d,%d\n"
                        .formatted(
                                row.real.capture(),
                                row.real.name(),
                                block,
                                flow.end(block) - flow.start(block),
                                measured.visits(block),
                                Math.round(measured.blockCycles(block)),
                                Math.round(modelled.blockCycles(block))));
            }
        }
        Path file = Files.writeString(bench.scratch("accuracy").resolve("blocks.csv"), text);
        bench.out().line("\nEach block's score is in " + file + "\n");
    }
}
