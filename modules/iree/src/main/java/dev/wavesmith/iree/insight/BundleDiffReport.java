package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.iree.insight.BundleDiff.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;

/** {@code diff} for two bundles. CSV holds the functions alone. */
public final class BundleDiffReport {
    private static final int FUNCTIONS = 10;
    /** With fewer dispatches, the middle halves of two like runs often lie apart by chance. */
    private static final int ENOUGH_DISPATCHES = 8;

    private final BundleDiff diff;
    private final Sheet sheet;

    private BundleDiffReport(BundleDiff diff, Sheet sheet) {
        this.diff = diff;
        this.sheet = sheet;
    }

    /** Without {@code top}, text shows a few functions that changed, and the other formats all. */
    public static void write(BundleDiff diff, OptionalInt top, Format format, TextBuffer out) {
        BundleDiffReport report = new BundleDiffReport(diff, new Sheet(format, out));
        if (format != Format.CSV) report.summary();
        report.functions(top);
        if (format == Format.JSONL) report.memory();
    }

    /** What makes the comparison less sure. */
    public static List<String> warnings(BundleDiff diff) {
        List<String> warnings = new ArrayList<>(diff.before().warnings());
        warnings.addAll(diff.after().warnings().stream()
                .filter(warning -> !warnings.contains(warning))
                .toList());
        if (diff.fewestDispatches() < ENOUGH_DISPATCHES) {
            warnings.add("a change was judged from " + Texts.count(diff.fewestDispatches(), "dispatch")
                    + ", too few to know the spread; record more iterations");
        }
        return warnings;
    }

    /** The verdict, as a sentence. */
    public static String headline(BundleDiff diff) {
        long before = diff.timeBefore();
        long after = diff.timeAfter();
        Unit unit = diff.unit();
        if (diff.changes().isEmpty()) return "There are no dispatches to compare.";
        if (after == before) return "No change in dispatch time beyond the spread: " + unit.format(before) + ".";
        return Texts.percent(Math.abs(after - before), before) + (after > before ? " more" : " less")
                + " dispatch time: " + unit.format(before) + " -> " + unit.format(after) + ".";
    }

    private void summary() {
        long before = diff.timeBefore();
        long after = diff.timeAfter();
        Unit unit = diff.unit();
        String verdict =
                diff.changes().isEmpty() ? "unknown" : after == before ? "same" : after > before ? "slower" : "faster";
        sheet.say(headline(diff));
        ToLongFunction<DeviceProfile> outside = device -> device.length() - device.time(Activity.DISPATCH);
        long restBefore = sum(diff.before(), outside, 1);
        long restAfter = sum(diff.after(), outside, diff.iterations());
        long allBefore = sum(diff.before(), DeviceProfile::dispatchTime, 1);
        long allAfter = sum(diff.after(), DeviceProfile::dispatchTime, diff.iterations());
        String columns =
                "$verdict before after percent $unit iterations all_before all_after outside_before outside_after";
        sheet.data("bundle_verdict", columns, List.of(verdict), (_, row) -> {
            row.add(verdict).add(before).add(after).add(100 * diff.change(), 2).add(unit.symbol());
            row.add(diff.iterations(), 3)
                    .add(allBefore)
                    .add(allAfter)
                    .add(restBefore)
                    .add(restAfter);
        });
        sheet.warnings(warnings(diff));
        List<String> trends = Trends.of(diff);
        for (String trend : trends) sheet.say("- " + trend + ".");
        sheet.data("trend", "$text", trends, (trend, row) -> row.add(trend));
        if (diff.iterations() != 1) {
            sheet.say("The second run has " + Ratios.times(diff.iterations())
                    + " times the iterations, and is scaled to the first.");
        }
        if (restBefore != restAfter || allBefore != allAfter) {
            sheet.say("Not judged: all dispatches with their outliers " + unit.format(allBefore) + " -> "
                    + unit.format(allAfter) + "; the time outside them " + unit.format(restBefore) + " -> "
                    + unit.format(restAfter) + ".");
        }
    }

    private void functions(OptionalInt top) {
        List<Change> rows = new ArrayList<>(diff.changes());
        if (sheet.isText() && top.isEmpty()) rows.removeIf(change -> !change.isChanged());
        if (sheet.isText() && rows.isEmpty()) return;
        boolean work = !sheet.isText() || rows.stream().anyMatch(Change::hasWork);
        boolean counts =
                !sheet.isText() || rows.stream().anyMatch(change -> change.countBefore() != change.countAfter());
        boolean devices = !sheet.isText() || diff.after().devices().size() > 1;
        sheet.say("");
        sheet.say(
                "Medians in " + diff.unit().symbol() + "; a spread is the width of the middle half of the dispatches.");
        String columns = (devices ? "device " : "") + "effect before after ratio spread_before spread_after "
                + (work ? "work_before work_after work_ratio " : "") + (counts ? "count_before count_after " : "")
                + "$function";
        int most = top.orElse(sheet.isText() ? FUNCTIONS : Integer.MAX_VALUE);
        sheet.table("function_change", columns, rows, most, (change, row) -> {
            if (devices) row.add(change.device());
            medians(row.add(change.effect()), change.time(), change.isPaired());
            row.add(change.time().spreadBefore()).add(change.time().spreadAfter());
            if (work && change.hasWork()) medians(row, change.work(), true);
            else if (work) row.addEmpty().addEmpty().addEmpty();
            if (counts) row.add(change.countBefore()).add(change.countAfter());
            row.add(change.name());
        });
    }

    private void memory() {
        sheet.data("memory_change", "device $layer peak_before peak_after", MemoryChange.of(diff), (change, row) -> {
            row.add(change.device()).add(change.layer().label().toString());
            row.add(change.peakBefore()).add(change.peakAfter());
        });
    }

    private static void medians(Table row, Shift shift, boolean paired) {
        row.add(shift.before()).add(shift.after()).add(paired ? shift.ratio() : Double.NaN, 2);
    }

    private static long sum(BundleProfile profile, ToLongFunction<DeviceProfile> time, double iterations) {
        return Math.round((double) profile.devices().stream().mapToLong(time).sum() / iterations);
    }
}
