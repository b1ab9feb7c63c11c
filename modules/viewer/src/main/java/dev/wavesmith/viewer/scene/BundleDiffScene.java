package dev.wavesmith.viewer.scene;

import dev.wavesmith.base.Texts;
import dev.wavesmith.iree.insight.BundleDiff;
import dev.wavesmith.iree.insight.BundleDiff.Change;
import dev.wavesmith.iree.insight.BundleDiffReport;
import dev.wavesmith.iree.insight.Trends;
import dev.wavesmith.iree.insight.Unit;
import dev.wavesmith.viewer.scene.Comparison.Pair;
import dev.wavesmith.viewer.scene.Comparison.Side;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of two IREE profiles side by side. */
public final class BundleDiffScene {
    private BundleDiffScene() {}

    /** {@code before} and {@code after} are the numbers of the profiles' own scenes. */
    public static Scene read(BundleDiff diff, int before, int after) {
        Unit unit = diff.unit();
        List<Pair> rows = new ArrayList<>();
        List<Integer> changed = new ArrayList<>();
        for (Change change : diff.changes()) {
            if (change.isChanged()) changed.add(rows.size());
            long effect = change.effect();
            String work = change.hasWork() && change.work().beyondSpread()
                    ? "work " + unit.format(change.work().before()) + " -> "
                            + unit.format(change.work().after())
                    : "";
            rows.add(new Pair(
                    side(change.name(), change.countBefore(), change.time().before(), unit, before),
                    side(change.name(), change.countAfter(), change.time().after(), unit, after),
                    (double) effect,
                    effect == 0 ? "" : (effect > 0 ? "+" : "") + unit.format(effect),
                    work));
        }
        List<Overview.Finding> findings = new ArrayList<>();
        findings.add(new Overview.Finding(BundleDiffReport.headline(diff), "", "", "", Link.toRows(changed)));
        for (String trend : Trends.of(diff)) findings.add(new Overview.Finding("", "", trend + ".", "", Link.NONE));
        return new Comparison("Median", "A change is that of all of a function's dispatches together.", rows)
                .scene(
                        "IREE profiles",
                        false,
                        BundleDiffReport.warnings(diff),
                        List.of(new Overview.Report("", findings, List.of())));
    }

    private static @Nullable Side side(String name, long count, long median, Unit unit, int scene) {
        if (count == 0) return null;
        Link link = Link.NONE.with("scene", scene).with("label", name);
        return new Side(name, Texts.grouped(count) + "×", -1, (double) median, unit.format(median), link);
    }
}
