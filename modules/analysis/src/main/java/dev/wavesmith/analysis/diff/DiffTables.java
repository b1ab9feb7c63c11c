package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.Sheet;
import dev.wavesmith.analysis.explain.Words;
import dev.wavesmith.analysis.hotspots.Grouping;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A diff as data. Every table starts with the kernel and with a wave's cycles before and after. */
public final class DiffTables {
    /** A table. The columns that start with {@code #} hold numbers. */
    public enum Part {
        KERNELS("verdict #spread_before #spread_after spread_between #traced_after #waves_before #waves_after"
                + " kernel_before health_before health_after notes"),
        PLACES("cause place"),
        REGIONS(
                "#scale region_before addresses_before #trips_before #iteration_before region addresses #trips #iteration"),
        CAUSES("cause"),
        LINES("source_before source"),
        INSTRUCTIONS(
                "cause region_before address_before instruction_before source_before region address instruction source");

        private final String columns;

        Part(String columns) {
            this.columns = columns;
        }
    }

    private static final int CYCLE_DECIMALS = 2;
    private static final int SHARE_DECIMALS = 5;

    /** Less than this is an error of rounding. */
    private static final double LEAST_CYCLES = 0.005;

    private final KernelDiff kernel;
    private final Table table;
    private final int top;

    private DiffTables(KernelDiff kernel, Table table, int top) {
        this.kernel = kernel;
        this.table = table;
        this.top = top;
    }

    /** Only rows that changed are written, the largest change first, and {@code top} of them for each kernel. */
    public static void write(Diff diff, List<Part> parts, OptionalInt top, Format format, TextBuffer out) {
        for (Part part : parts) {
            try (Table table = Sheet.open(part, "kernel #before #after #change #share " + part.columns, format, out)) {
                for (KernelDiff kernel : diff.kernels())
                    new DiffTables(kernel, table, top.orElse(Integer.MAX_VALUE)).write(part, diff);
                if (part != Part.KERNELS) continue;
                for (KernelRun run : diff.added()) alone(table, run, true, diff);
                for (KernelRun run : diff.gone()) alone(table, run, false, diff);
            }
        }
    }

    private static void alone(Table table, KernelRun run, boolean isNew, Diff diff) {
        double cycles = (double) run.cycles().total() / run.waves().count();
        Table row = table.add(run.name());
        row.add(isNew ? Double.NaN : cycles, CYCLE_DECIMALS).add(isNew ? cycles : Double.NaN, CYCLE_DECIMALS);
        row.addEmpty()
                .addEmpty()
                .add(isNew ? "new" : "gone")
                .addEmpty()
                .addEmpty()
                .addEmpty()
                .addEmpty();
        row.add(isNew ? 0 : run.waves().count())
                .add(isNew ? run.waves().count() : 0)
                .addEmpty();
        row.add(diff.before().verdict()).add(diff.after().verdict()).add("").endRow();
    }

    private void write(Part part, Diff diff) {
        switch (part) {
            case KERNELS -> kernel(diff);
            case PLACES ->
                rows(
                        Place.of(kernel.instructions()),
                        Place::change,
                        (row, place) -> row.add(place.cause().toString()).add(place.name()));
            case REGIONS ->
                rows(
                        kernel.regions(),
                        RegionPair::change,
                        (row, pair) ->
                                region(region(row.add(pair.scale(), SHARE_DECIMALS), pair.before()), pair.after()));
            case CAUSES -> rows(Cause.ALL, kernel::change, (row, cause) -> row.add(cause.toString()));
            case LINES ->
                rows(
                        kernel.lines(),
                        LinePair::change,
                        (row, line) -> row.add(line.before()).add(line.after()));
            case INSTRUCTIONS ->
                rows(
                        kernel.instructions(),
                        InstructionPair::change,
                        (row, pair) -> instruction(
                                instruction(row.add(pair.cause().toString()), pair.before()), pair.after()));
        }
    }

    private void kernel(Diff diff) {
        Spread spread = kernel.spread();
        KernelRun after = kernel.after();
        Table row = row(kernel.change()).add(kernel.verdict().toString());
        row.add(spread.before(), SHARE_DECIMALS).add(spread.after(), SHARE_DECIMALS);
        row.add(spread.betweenDispatches() ? "dispatches" : "waves");
        row.add((double) after.cycles().total() / after.waves().count(), CYCLE_DECIMALS);
        row.add(kernel.before().waves().count())
                .add(after.waves().count())
                .add(kernel.before().name());
        row.add(diff.before().verdict()).add(diff.after().verdict());
        row.add(String.join(" ", Circumstances.of(kernel))).endRow();
    }

    private <T> void rows(List<T> all, Function<T, Change> change, BiConsumer<Table, T> cells) {
        all.stream()
                .filter(each -> Math.abs(change.apply(each).cycles()) >= LEAST_CYCLES)
                .sorted(Comparator.comparingDouble(
                        each -> -Math.abs(change.apply(each).cycles())))
                .limit(top)
                .forEachOrdered(each -> {
                    Table row = row(change.apply(each));
                    cells.accept(row, each);
                    row.endRow();
                });
    }

    private Table row(Change change) {
        Table row = table.add(kernel.after().name());
        row.add(change.before(), CYCLE_DECIMALS)
                .add(change.after(), CYCLE_DECIMALS)
                .add(change.cycles(), CYCLE_DECIMALS);
        return row.add(change.cycles() / kernel.change().before(), SHARE_DECIMALS);
    }

    private static Table region(Table row, @Nullable Region region) {
        if (region == null) return row.addEmpty().addEmpty().addEmpty().addEmpty();
        row.add(region.name()).add(Words.span(region.all()));
        Region.Loop loop = region.loop();
        return loop == null
                ? row.addEmpty().addEmpty()
                : row.add(loop.trips().median()).add(loop.iterations().median());
    }

    private static Table instruction(Table row, @Nullable Executed instruction) {
        if (instruction == null) return row.addEmpty().addEmpty().addEmpty().addEmpty();
        row.add(instruction.region().name()).add(instruction.address()).add(instruction.text());
        return row.add(Grouping.source(instruction.inlineStack()));
    }
}
