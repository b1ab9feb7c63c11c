package dev.wavesmith.bench;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pipeline.Pipeline;
import dev.wavesmith.timing.predict.Profile;
import dev.wavesmith.timing.predict.Profiler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What {@code -O3} is predicted to gain on the corpus's compiler-made kernels that have loops, and how much it wins back
 * after their instructions are shuffled.
 */
final class TuneSuite {
    /** {@code -O3} takes no gain under 1%, so it could not win back a smaller loss than this. */
    private static final double LEAST_LOSS = 1.02;

    private static final List<Column> COLUMNS = List.of(
            Column.text("kernel"),
            Column.number("instructions"),
            Column.number("waves"),
            Column.number("compiled"),
            Column.number("-O2"),
            Column.number("-O3"),
            Column.number("gain %"),
            Column.number("worse loops"),
            Column.number("shuffled"),
            Column.number("-O3"),
            Column.number("won back %"),
            Column.number("s"));

    private final Profiler profiler;
    private final List<Double> ratios = new ArrayList<>();

    private TuneSuite(Bench bench) {
        int waves = (int) bench.option("--waves", 0);
        this.profiler = waves == 0 ? Profiler.UNTRACED : Profiler.UNTRACED.withWaves(waves);
    }

    static void run(Bench bench) throws IOException {
        TuneSuite suite = new TuneSuite(bench);
        try (Table table = Table.open(Format.TEXT, bench.out(), COLUMNS)) {
            for (CompiledKernel compiled : CompiledKernel.inCorpus(bench.corpus())) {
                if (bench.wants(compiled.name())) suite.row(compiled, table);
            }
        }
        double mean =
                Math.exp(suite.ratios.stream().mapToDouble(Math::log).average().orElse(0));
        bench.out().line("\nPredicted gain in the geometric mean: " + Math.round(1000 * (1 - mean)) / 10.0 + "%");
    }

    private void row(CompiledKernel compiled, Table table) {
        Kernel kernel = compiled.kernel();
        Profile profile = profiler.profiles(compiled.assembly(), List.of(kernel))
                .values()
                .iterator()
                .next();
        double[] before = CompiledKernel.loopCycles(kernel, profile);
        int hottest = compiled.hottestLoop(profile);
        Kernel listed =
                Pipeline.O2.optimize(kernel, Context.of(compiled.assembly())).kernel();
        long start = System.nanoTime();
        double[] after = CompiledKernel.loopCycles(compiled.tuned(profile), profile);
        double seconds = (System.nanoTime() - start) / 1e9;
        ratios.add(after[hottest] / before[hottest]);
        table.add(compiled.name())
                .add(kernel.flow().code().length)
                .add(profile.launch().waves());
        table.add(before[hottest], 1)
                .add(CompiledKernel.loopCycles(listed, profile)[hottest], 1)
                .add(after[hottest], 1);
        table.add(100 * (1 - ratios.getLast()), 1);
        table.add(IntStream.range(0, before.length)
                .filter(loop -> after[loop] > before[loop])
                .count());

        CompiledKernel shuffled = compiled.shuffled(hottest, profile);
        double poor = CompiledKernel.loopCycles(shuffled.kernel(), profile)[hottest];
        double mended = CompiledKernel.loopCycles(shuffled.tuned(profile), profile)[hottest];
        boolean hasLost = poor > LEAST_LOSS * before[hottest];
        table.add(poor, 1)
                .add(mended, 1)
                .add(hasLost ? 100 * (poor - mended) / (poor - before[hottest]) : Double.NaN, 0);
        table.add(seconds, 1).endRow();
    }
}
