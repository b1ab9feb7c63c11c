package dev.wavesmith.bench;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.base.Table;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.timing.predict.Profile;
import dev.wavesmith.timing.predict.Profiler;
import java.io.IOException;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What {@code -O3} is predicted to gain on the corpus's compiler-made kernels that have loops, and how much it wins back
 * after their instructions are shuffled. Nothing is timed, so kernels run side by side.
 */
final class TuneSuite {
    /** {@code -O3} takes no gain under 1%, so it could not win back a smaller loss than this. */
    private static final double LEAST_LOSS = 1.02;

    private static final List<Column> COLUMNS = List.of(
            Column.text("kernel"),
            Column.number("waves"),
            Column.number("floor"),
            Column.number("compiled"),
            Column.number("-O3"),
            Column.number("gain %"),
            Column.number("worse loops"),
            Column.number("shuffled"),
            Column.number("-O3"),
            Column.number("won back %"));

    /** The cycles are the SIMD's, for an iteration of the hottest loop. */
    private record Row(
            String name,
            int waves,
            double floor,
            double compiled,
            double tuned,
            long worse,
            double shuffled,
            double mended) {
        double wonBack() {
            return shuffled > LEAST_LOSS * compiled ? (shuffled - mended) / (shuffled - compiled) : Double.NaN;
        }
    }

    private TuneSuite() {}

    static void run(Bench bench) throws IOException {
        int waves = (int) bench.option("--waves", 0);
        Profiler profiler = waves == 0 ? Profiler.UNTRACED : Profiler.UNTRACED.withWaves(waves);
        List<Row> rows = Parallel.map(
                CompiledKernel.inCorpus(bench.corpus()).stream()
                        .filter(compiled -> bench.wants(compiled.name()))
                        .toList(),
                Runtime.getRuntime().availableProcessors(),
                compiled -> row(compiled, profiler));
        try (Table table = Table.open(Format.TEXT, bench.out(), COLUMNS)) {
            for (Row row : rows) {
                table.add(row.name)
                        .add(row.waves)
                        .add(row.floor, 0)
                        .add(row.compiled, 1)
                        .add(row.tuned, 1);
                table.add(100 * (1 - row.tuned / row.compiled), 1).add(row.worse);
                table.add(row.shuffled, 1)
                        .add(row.mended, 1)
                        .add(100 * row.wonBack(), 0)
                        .endRow();
            }
        }
        bench.out()
                .line("\nPredicted gain in the geometric mean: " + gain(rows, Row::tuned)
                        + "; at the floors it would be " + gain(rows, Row::floor));
    }

    private static String gain(List<Row> rows, ToDoubleFunction<Row> cycles) {
        double mean = Math.exp(rows.stream()
                .mapToDouble(row -> Math.log(cycles.applyAsDouble(row) / row.compiled))
                .average()
                .orElse(0));
        return Math.round(1000 * (1 - mean)) / 10.0 + "%";
    }

    private static Row row(CompiledKernel compiled, Profiler profiler) {
        Kernel kernel = compiled.kernel();
        Profile profile = profiler.profiles(compiled.assembly(), List.of(kernel))
                .values()
                .iterator()
                .next();
        int hottest = compiled.hottestLoop(profile);
        double[] before = CompiledKernel.loopCycles(kernel, profile);
        double[] after = CompiledKernel.loopCycles(compiled.tuned(profile), profile);
        CompiledKernel shuffled = compiled.shuffled(hottest, profile);
        return new Row(
                compiled.name(),
                profile.launch().waves(),
                compiled.floor(hottest, profile),
                before[hottest],
                after[hottest],
                IntStream.range(0, before.length)
                        .filter(loop -> after[loop] > before[loop])
                        .count(),
                CompiledKernel.loopCycles(shuffled.kernel(), profile)[hottest],
                CompiledKernel.loopCycles(shuffled.tuned(profile), profile)[hottest]);
    }
}
