package dev.wavesmith.analysis.diff;

import static dev.wavesmith.analysis.explain.Words.number;
import static dev.wavesmith.analysis.explain.Words.wrapped;
import static dev.wavesmith.base.Texts.count;
import static dev.wavesmith.base.Texts.grouped;

import dev.wavesmith.analysis.diff.KernelDiff.Verdict;
import dev.wavesmith.analysis.explain.ExplainReport;
import dev.wavesmith.analysis.explain.Words;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.Health;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A diff as a screen of text: the verdict, then the places that account for it. */
public final class DiffReport {
    private static final int ROWS = 5;
    private static final int KERNELS_IN_FULL = 2;
    private static final int KERNELS_LISTED = 12;
    private static final int NAME_WIDTH = 70;

    /** A row is left out if it is less than this part of the kernel's change. */
    private static final double SMALL = 0.03;

    private final KernelDiff kernel;
    private final OptionalInt top;
    private final TextBuffer out;

    private DiffReport(KernelDiff kernel, OptionalInt top, TextBuffer out) {
        this.kernel = kernel;
        this.top = top;
        this.out = out;
    }

    /** With {@code top}, every kernel is shown in full with that many rows, whether it changed or not. */
    public static void write(Diff diff, OptionalInt top, TextBuffer out) {
        List<KernelDiff> kernels = diff.kernels();
        boolean isListed =
                kernels.size() != 1 || !diff.gone().isEmpty() || !diff.added().isEmpty();
        if (isListed) list(diff, top.isPresent() ? Integer.MAX_VALUE : KERNELS_LISTED, out);
        for (int i = 0; i < kernels.size(); i++) {
            boolean isNews = i < KERNELS_IN_FULL && kernels.get(i).verdict() != Verdict.NO_CHANGE;
            if (isListed && !isNews && top.isEmpty()) continue;
            if (isListed) out.append('\n');
            new DiffReport(kernels.get(i), top, out).kernel();
        }
        health(diff, out);
    }

    private static void list(Diff diff, int most, TextBuffer out) {
        List<String> counts = new ArrayList<>();
        for (Verdict verdict : List.of(Verdict.SLOWER, Verdict.FASTER, Verdict.NO_CHANGE)) {
            long kernels = diff.kernels().stream()
                    .filter(each -> each.verdict() == verdict)
                    .count();
            if (kernels > 0)
                counts.add(
                        count(kernels, "kernel") + (verdict == Verdict.NO_CHANGE ? " with no change" : " " + verdict));
        }
        if (!diff.added().isEmpty()) counts.add(diff.added().size() + " new");
        if (!diff.gone().isEmpty()) counts.add(diff.gone().size() + " gone");
        out.line(counts.isEmpty() ? "No instruction was traced." : String.join(", ", counts));
        if (counts.isEmpty()) return;
        List<Column> columns = List.of(
                Column.text("Verdict"),
                Column.number("Change"),
                Column.number("Spread"),
                Column.number("Before"),
                Column.number("After"),
                Column.text("Kernel"));
        out.append('\n');
        try (Table table = Table.open(Format.TEXT, out, columns)) {
            for (KernelDiff each : diff.kernels().stream().limit(most).toList()) {
                table.add(each.verdict().toString().replace('_', ' ')).add(signed(each.share()));
                table.add(percent(each.spread().limit()))
                        .add(number(each.change().before()));
                table.add(number(each.change().after())).add(title(each)).endRow();
            }
            for (KernelRun run : diff.added().stream().limit(most).toList())
                table.add("new")
                        .addEmpty()
                        .addEmpty()
                        .addEmpty()
                        .add(cycles(run))
                        .add(ExplainReport.title(run, NAME_WIDTH))
                        .endRow();
            for (KernelRun run : diff.gone().stream().limit(most).toList())
                table.add("gone")
                        .addEmpty()
                        .addEmpty()
                        .add(cycles(run))
                        .addEmpty()
                        .add(ExplainReport.title(run, NAME_WIDTH))
                        .endRow();
        }
    }

    private static void health(Diff diff, TextBuffer out) {
        if (isOnlySynthetic(diff.before()) && isOnlySynthetic(diff.after())) {
            out.line("\nBoth captures are synthetic.");
            return;
        }
        for (String warning : diff.before().warnings()) out.line(Texts.printable("before: " + warning));
        for (String warning : diff.after().warnings()) out.line(Texts.printable("after: " + warning));
    }

    private static boolean isOnlySynthetic(Health health) {
        return health.has(Fault.SYNTHETIC) && health.byFault().size() == 1;
    }

    /** Such as {@code Faster by 12.5%}. */
    public static String verdict(KernelDiff kernel) {
        Change change = kernel.change();
        double share = kernel.share();
        return switch (kernel.verdict()) {
            case NO_CHANGE -> "No change";
            case FASTER ->
                "Faster by " + percent(-share)
                        + (share <= -0.5 ? " (" + number(change.before() / change.after()) + " times as fast)" : "");
            case SLOWER ->
                "Slower by " + percent(share) + (share >= 1 ? " (" + number(1 + share) + " times as long)" : "");
        };
    }

    /** The figures that the verdict rests on. */
    public static String measures(KernelDiff kernel) {
        Change change = kernel.change();
        Spread spread = kernel.spread();
        return number(change.before()) + " -> " + number(change.after()) + " cycles a wave (" + signed(kernel.share())
                + "); spread between "
                + (spread.betweenDispatches() ? "dispatches " : "waves ") + percent(spread.before()) + " before and "
                + percent(spread.after()) + " after";
    }

    private void kernel() {
        out.line(verdict(kernel) + ": " + title(kernel));
        out.line(measures(kernel));
        for (String note : Circumstances.of(kernel)) out.line(wrapped("- ", note));
        if (kernel.verdict() == Verdict.NO_CHANGE && top.isEmpty()) return;
        places();
        lines();
        regions();
        causes();
    }

    private void places() {
        List<Place> places = largest(Place.of(kernel.instructions()), Place::change);
        if (places.isEmpty()) return;
        try (Table table = open(Column.text("Mostly"), Column.text("Where"))) {
            for (Place place : places)
                row(table, place.change())
                        .add(place.cause().label())
                        .add(place.name())
                        .endRow();
        }
    }

    private void lines() {
        List<LinePair> lines = largest(kernel.lines(), LinePair::change);
        if (lines.isEmpty()) return;
        try (Table table = open(Column.text("Source line"))) {
            for (LinePair line : lines) {
                String was = line.before().substring(line.before().lastIndexOf('/') + 1);
                String is = line.after().substring(line.after().lastIndexOf('/') + 1);
                String name = is.isEmpty()
                        ? was + " (gone)"
                        : was.isEmpty() ? is + " (new)" : was.equals(is) ? is : is + " (was " + was + ")";
                row(table, line.change()).add(name).endRow();
            }
        }
    }

    private void regions() {
        List<RegionPair> regions = largest(kernel.regions(), RegionPair::change);
        if (kernel.regions().size() == 1 || regions.isEmpty()) return;
        try (Table table =
                open(Column.text("Region"), Column.number("Trips"), Column.number("Iteration"), Column.text("Code"))) {
            for (RegionPair pair : regions) {
                row(table, pair.change()).add(pair.name());
                table.add(both(pair, loop -> grouped(loop.trips().median())));
                table.add(both(pair, loop -> grouped(loop.iterations().median())));
                table.add((Words.span(pair.region().all()) + " " + Words.source(pair.region())).strip())
                        .endRow();
            }
        }
    }

    private void causes() {
        try (Table table = open(Column.text("Cause"))) {
            for (Cause cause : largest(Cause.ALL, kernel::change))
                row(table, kernel.change(cause)).add(cause.label()).endRow();
        }
    }

    private Table open(Column... more) {
        List<Column> columns = new ArrayList<>();
        for (String name : List.of("Change", "Cycles", "Before", "After")) columns.add(Column.number(name));
        columns.addAll(List.of(more));
        return Table.open(Format.TEXT, out.append('\n'), columns);
    }

    private Table row(Table table, Change change) {
        table.add(signed(change.cycles() / kernel.change().before()));
        table.add((change.cycles() > 0 ? "+" : "") + number(change.cycles()));
        return table.add(number(change.before())).add(number(change.after()));
    }

    private <T> List<T> largest(List<T> rows, Function<T, Change> change) {
        double least = top.isPresent()
                ? 0.05
                : Math.max(0.05, SMALL * Math.abs(kernel.change().cycles()));
        return rows.stream()
                .filter(row -> Math.abs(change.apply(row).cycles()) >= least)
                .sorted(Comparator.comparingDouble(
                        row -> -Math.abs(change.apply(row).cycles())))
                .limit(top.orElse(ROWS))
                .toList();
    }

    private static String both(RegionPair pair, Function<Region.Loop, String> figure) {
        String was = figure(pair.before(), figure);
        String is = figure(pair.after(), figure);
        return was.isEmpty() || is.isEmpty() || was.equals(is) ? (is.isEmpty() ? was : is) : was + " -> " + is;
    }

    private static String figure(@Nullable Region region, Function<Region.Loop, String> figure) {
        return region == null || region.loop() == null ? "" : figure.apply(region.loop());
    }

    private static String title(KernelDiff kernel) {
        String was = ExplainReport.title(kernel.before(), NAME_WIDTH);
        String is = ExplainReport.title(kernel.after(), NAME_WIDTH);
        return was.equals(is) ? is : is + " (was " + was + ")";
    }

    private static String cycles(KernelRun run) {
        return Words.per(run.cycles().total(), run.waves().count());
    }

    private static String percent(double share) {
        return Texts.percent(Math.round(share * 1e6), 1_000_000);
    }

    private static String signed(double share) {
        return (Math.round(1000 * share) > 0 ? "+" : "") + percent(share);
    }
}
