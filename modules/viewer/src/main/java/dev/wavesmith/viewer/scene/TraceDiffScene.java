package dev.wavesmith.viewer.scene;

import static dev.wavesmith.analysis.explain.Words.number;

import dev.wavesmith.analysis.diff.Change;
import dev.wavesmith.analysis.diff.Circumstances;
import dev.wavesmith.analysis.diff.Diff;
import dev.wavesmith.analysis.diff.DiffReport;
import dev.wavesmith.analysis.diff.InstructionPair;
import dev.wavesmith.analysis.diff.KernelDiff;
import dev.wavesmith.analysis.diff.Place;
import dev.wavesmith.analysis.diff.RegionPair;
import dev.wavesmith.analysis.explain.Words;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.viewer.scene.Comparison.Pair;
import dev.wavesmith.viewer.scene.Comparison.Side;
import dev.wavesmith.viewer.scene.Overview.Figure;
import dev.wavesmith.viewer.scene.Overview.Section;
import dev.wavesmith.viewer.timeline.Activity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/** The instructions of two captures' kernels side by side, with the verdicts of {@code diff}. */
public final class TraceDiffScene {
    private static final int MOST_FIGURES = 8;
    /** A change of fewer cycles a wave would be written as 0. */
    private static final double LEAST_CYCLES = 0.05;

    private final LongToIntFunction scenesBefore;
    private final LongToIntFunction scenesAfter;
    private final List<Pair> rows = new ArrayList<>();
    private final Map<InstructionPair, Integer> rowOf = new HashMap<>();

    private TraceDiffScene(LongToIntFunction scenesBefore, LongToIntFunction scenesAfter) {
        this.scenesBefore = scenesBefore;
        this.scenesAfter = scenesAfter;
    }

    /** The functions give the scene of a dispatch with some number, on either side. */
    public static Scene read(Diff diff, LongToIntFunction scenesBefore, LongToIntFunction scenesAfter) {
        TraceDiffScene scene = new TraceDiffScene(scenesBefore, scenesAfter);
        List<Overview.Report> reports = new ArrayList<>();
        for (KernelDiff kernel : diff.kernels()) {
            scene.addRows(kernel, diff.kernels().size() > 1);
            reports.add(scene.report(kernel));
        }
        for (KernelRun run : diff.added()) reports.add(unpaired(run, "Only after", scenesAfter));
        for (KernelRun run : diff.gone()) reports.add(unpaired(run, "Only before", scenesBefore));
        List<String> warnings = new ArrayList<>();
        for (String warning : DispatchScene.warnings(diff.before())) warnings.add("before: " + warning);
        for (String warning : DispatchScene.warnings(diff.after())) warnings.add("after: " + warning);
        String title = diff.kernels().size() == 1
                ? diff.kernels().getFirst().after().name()
                : Texts.count(reports.size(), "kernel");
        boolean synthetic = diff.before().has(Fault.SYNTHETIC) || diff.after().has(Fault.SYNTHETIC);
        return new Comparison("Cycles a wave", "An instruction is charged with the waits for it.", scene.rows)
                .scene(title, synthetic, warnings, reports);
    }

    private void addRows(KernelDiff kernel, boolean named) {
        Link before = sceneOf(kernel.before(), scenesBefore);
        Link after = sceneOf(kernel.after(), scenesAfter);
        String prefix = named ? KernelFilter.shortName(kernel.after().name()) + ": " : "";
        Region region = null;
        for (InstructionPair pair : kernel.instructions()) {
            if (region == null
                    || (pair.after() != null && !pair.after().region().equals(region))) {
                region = pair.instruction().region();
                rows.add(Pair.heading(prefix + region.name()));
            }
            Change change = pair.change();
            boolean moved = Math.abs(change.cycles()) >= LEAST_CYCLES;
            rowOf.put(pair, rows.size());
            rows.add(new Pair(
                    side(pair.before(), change.before(), before),
                    side(pair.after(), change.after(), after),
                    change.cycles(),
                    moved ? signed(change.cycles()) : "",
                    moved ? pair.cause().label() : ""));
        }
    }

    private static @Nullable Side side(@Nullable Executed instruction, double cycles, Link scene) {
        if (instruction == null) return null;
        Step step = instruction.step();
        if (step == null)
            return new Side(instruction.text(), "", Activity.OTHER.ordinal(), cycles, number(cycles), scene);
        Activity activity = Activity.of(new Spot.Instruction(step.routine().code(), 0, step.line(), Cost.NONE));
        String address = Long.toHexString(step.address());
        return new Side(
                instruction.text(),
                address,
                activity.ordinal(),
                cycles,
                number(cycles),
                scene.with("address", address));
    }

    private Overview.Report report(KernelDiff kernel) {
        List<Place> places = largest(Place.of(kernel.instructions()), Place::change);
        Overview.Finding verdict = new Overview.Finding(
                DiffReport.verdict(kernel),
                "",
                DiffReport.measures(kernel) + ". " + String.join(" ", Circumstances.of(kernel)),
                "",
                places.isEmpty() ? Link.NONE : link(places.getFirst().members()));
        List<Section> sections = new ArrayList<>();
        // What moves within the spread is chance.
        if (kernel.verdict() != KernelDiff.Verdict.NO_CHANGE) {
            sections.add(section("Places", places, Place::name, Place::change, place -> link(place.members())));
            sections.add(section(
                    "Code", kernel.regions(), RegionPair::name, RegionPair::change, pair -> link(kernel, pair)));
            sections.add(section("Causes", Cause.ALL, Cause::label, kernel::change, _ -> Link.NONE));
        }
        return new Overview.Report(KernelFilter.shortName(kernel.after().name()), List.of(verdict), sections);
    }

    private static <T> Section section(
            String title, List<T> all, Function<T, String> name, Function<T, Change> change, Function<T, Link> link) {
        List<T> shown = largest(all, change);
        List<Figure> figures = new ArrayList<>();
        for (T each : shown) {
            double cycles = change.apply(each).cycles();
            double share = Math.abs(cycles / change.apply(shown.getFirst()).cycles());
            figures.add(new Figure(
                    name.apply(each), signed(cycles), share, cycles > 0 ? "worse" : "better", link.apply(each)));
        }
        return new Section(title, "cycles a wave", figures);
    }

    private static <T> List<T> largest(List<T> all, Function<T, Change> change) {
        return all.stream()
                .filter(each -> Math.abs(change.apply(each).cycles()) >= LEAST_CYCLES)
                .sorted(Comparator.comparingDouble(
                        each -> -Math.abs(change.apply(each).cycles())))
                .limit(MOST_FIGURES)
                .toList();
    }

    private Link link(KernelDiff kernel, RegionPair region) {
        return link(kernel.instructions().stream()
                .filter(pair -> pair.instruction().region().equals(region.before())
                        || pair.instruction().region().equals(region.after()))
                .toList());
    }

    private Link link(List<InstructionPair> pairs) {
        return Link.toRows(pairs.stream().map(rowOf::get).toList());
    }

    private static Overview.Report unpaired(KernelRun run, String title, LongToIntFunction scenes) {
        String cycles = Words.per(run.cycles().total(), run.waves().count()) + " cycles a wave.";
        Overview.Finding finding = new Overview.Finding(title, "", cycles, "", sceneOf(run, scenes));
        return new Overview.Report(KernelFilter.shortName(run.name()), List.of(finding), List.of());
    }

    private static Link sceneOf(KernelRun run, LongToIntFunction scenes) {
        return Link.NONE.with(
                "scene", scenes.applyAsInt(run.dispatches().getFirst().number()));
    }

    private static String signed(double cycles) {
        return (cycles > 0 ? "+" : "") + number(cycles);
    }
}
