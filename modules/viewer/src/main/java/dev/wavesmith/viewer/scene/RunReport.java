package dev.wavesmith.viewer.scene;

import static dev.wavesmith.base.Texts.grouped;
import static dev.wavesmith.base.Texts.percent;

import dev.wavesmith.analysis.explain.Finding;
import dev.wavesmith.analysis.explain.Findings;
import dev.wavesmith.analysis.explain.Words;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Cycles;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Residency;
import dev.wavesmith.analysis.replay.WaitLink;
import dev.wavesmith.analysis.replay.WaveRun;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.base.Distribution;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.timing.Unit;
import dev.wavesmith.viewer.scene.Overview.Figure;
import dev.wavesmith.viewer.scene.Overview.Section;
import dev.wavesmith.viewer.timeline.Activity;
import dev.wavesmith.viewer.timeline.DispatchTracks.WaveId;
import dev.wavesmith.viewer.timeline.Timeline.Tab;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** What {@code explain} knows of one kernel, with each statement linked to the rows and the wave that it is about. */
record RunReport(KernelRun run, RowIndex index, Dispatch dispatch) {
    private static final int MOST_REGIONS = 12;
    /** Causes with less than this part of the cycles are summed in one figure. */
    private static final int SMALL = 200;

    private static final Map<Unit, Activity> UNITS = new EnumMap<>(Map.of(
            Unit.MATRIX, Activity.MATRIX,
            Unit.VALU, Activity.VALU,
            Unit.LDS, Activity.LDS,
            Unit.VECTOR_MEMORY, Activity.VMEM));

    Overview.Report report() {
        List<Section> sections = new ArrayList<>(List.of(budget(), regions(), units(), occupancy()));
        sections.removeIf(section -> section.figures().isEmpty());
        return new Overview.Report(
                KernelFilter.shortName(run.name()),
                Findings.of(run).stream().map(this::finding).toList(),
                sections);
    }

    List<Assembly.Loop> loops() {
        List<Assembly.Loop> loops = new ArrayList<>();
        for (Region region : run.regions()) {
            Region.Loop loop = region.loop();
            if (loop == null) continue;
            int depth = 0;
            for (Region outer = region.parent(); outer != null; outer = outer.parent()) depth++;
            List<Integer> rows = rows(region.all());
            loops.add(new Assembly.Loop(Collections.min(rows), Collections.max(rows), depth, describe(region)));
        }
        return loops;
    }

    List<Assembly.Wait> waits() {
        List<Assembly.Wait> waits = new ArrayList<>();
        for (WaitLink link : run.links()) {
            List<Integer> ends = rows(List.of(link.waiter(), link.operation()));
            if (ends.size() == 2) waits.add(new Assembly.Wait(ends.getFirst(), ends.getLast(), link.cycles()));
        }
        return waits;
    }

    private Overview.Finding finding(Finding finding) {
        Link link = Link.toRows(rows(finding.instructions())).showing(tabOf(finding.topic()));
        if (finding.wave() != null) link = link.with("wave", idOf(finding.wave()));
        return new Overview.Finding(
                finding.title(),
                Words.gain(finding, run),
                String.join(" ", finding.evidence()),
                finding.nextStep(),
                link);
    }

    private static Tab tabOf(Finding.Topic topic) {
        return switch (topic) {
            case OCCUPANCY, SMALL_GRID, TAIL -> Tab.OCCUPANCY;
            case SHORT_WAVES -> Tab.LAUNCHES;
            case MATRIX_BOUND, ISSUE_BOUND -> Tab.UNITS;
            default -> Tab.WAVES;
        };
    }

    private Section budget() {
        Cycles cycles = run.cycles();
        List<Figure> figures = new ArrayList<>();
        List<Cause> small = new ArrayList<>();
        for (Cause cause : cycles.ranked()) {
            if (SMALL * cycles.total(cause) >= cycles.total()) figures.add(spent(cause.label(), List.of(cause)));
            else small.add(cause);
        }
        if (!small.isEmpty())
            figures.add(spent(small.size() == 1 ? small.getFirst().label() : small.size() + " smaller causes", small));
        return new Section("Cycles", "share · exposed", figures);
    }

    private Figure spent(String name, List<Cause> causes) {
        ToLongFunction<Cycles> of =
                cycles -> causes.stream().mapToLong(cycles::total).sum();
        long all = run.cycles().total();
        long part = of.applyAsLong(run.cycles());
        long exposed = causes.stream().mapToLong(run.cycles()::exposed).sum();
        List<Executed> where = run.instructions().stream()
                .filter(each -> of.applyAsLong(each.cycles()) > 0)
                .sorted(Comparator.comparingLong(each -> -of.applyAsLong(each.cycles())))
                .toList();
        return new Figure(
                name,
                percent(part, all) + " · " + percent(exposed, all),
                (double) part / Math.max(all, 1),
                causes.size() == 1 ? activityOf(causes.getFirst()).label() : Activity.OTHER.label(),
                Link.toRows(rows(where)));
    }

    /** As what the timeline shows these cycles. */
    private static Activity activityOf(Cause cause) {
        return switch (cause) {
            case ISSUING -> Activity.VALU;
            case GLOBAL_WAIT, SCRATCH_WAIT, LDS_WAIT, SCALAR_WAIT, OTHER_WAIT, UNEXPLAINED_WAIT, NOP, SLEEP ->
                Activity.WAITING;
            case BARRIER -> Activity.BARRIER;
            case DEPENDENCY, MATRIX_BUSY, VALU_BUSY, MEMORY_BUSY, LDS_BUSY, SCALAR_BUSY, OTHER_STALL ->
                Activity.STALLED;
            case BRANCH, START, IDLE -> Activity.IDLE;
            case TRAP -> Activity.OTHER;
            case DRAINING -> Activity.DRAINING;
        };
    }

    private Section regions() {
        List<Region> costliest = run.regions().stream()
                .sorted(Comparator.comparingLong(region -> -region.cycles().total()))
                .limit(MOST_REGIONS)
                .toList();
        long all = run.cycles().total();
        List<Figure> figures = new ArrayList<>();
        for (Region region : run.regions()) {
            if (costliest.size() == 1 || !costliest.contains(region)) continue;
            long cycles = region.cycles().total();
            figures.add(new Figure(
                    describe(region),
                    percent(cycles, all),
                    (double) cycles / Math.max(all, 1),
                    "",
                    Link.toRows(rows(region.all()))));
        }
        return new Section("Code", "share", figures);
    }

    private static String describe(Region region) {
        Region.Loop loop = region.loop();
        if (loop == null) return region.name();
        Distribution trips = loop.trips();
        return region.name() + ": " + grouped(trips.min())
                + (trips.min() == trips.max() ? "" : ".." + grouped(trips.max()))
                + (loop.iterations().count() == 0
                        ? " trip"
                        : " × " + grouped(loop.iterations().median()) + " cycles");
    }

    private Section units() {
        Work work = Work.of(run.instructions());
        List<Figure> figures = new ArrayList<>();
        UNITS.forEach((unit, activity) -> {
            if (work.busy(unit) == 0) return;
            double use = work.use(unit, run.presence());
            figures.add(new Figure(
                    activity.label(), Words.percent(use), use, activity.label(), Link.NONE.showing(Tab.UNITS)));
        });
        return new Section("Units", "busy", figures);
    }

    private Section occupancy() {
        Link link = Link.NONE.showing(Tab.OCCUPANCY);
        Residency.Limit limit = run.residency().limit();
        List<Figure> figures = new ArrayList<>();
        figures.add(Figure.plain(
                "waves a SIMD, on average", Words.number(run.residency().mean()), link));
        if (limit != null) {
            figures.add(Figure.plain("waves that fit", grouped(limit.occupancy().wavesPerSimd()), link));
            figures.add(Figure.plain("VGPRs", grouped(limit.usage().allocatedVgprs()), Link.NONE));
            figures.add(Figure.plain("SGPRs", grouped(limit.usage().sgprs()), Link.NONE));
            figures.add(Figure.plain("bytes of LDS", grouped(limit.ldsBytes()), Link.NONE));
            figures.add(Figure.plain("bytes of scratch", grouped(limit.usage().scratchBytes()), Link.NONE));
        }
        for (WaveRun wave : run.waves().outliers()) {
            Link toWave = Link.NONE.showing(Tab.WAVES).with("wave", idOf(wave));
            figures.add(Figure.plain("outlier: wave " + wave.number(), grouped(wave.cycles()) + " cycles", toWave));
        }
        return new Section("Occupancy", "", figures);
    }

    private WaveId idOf(WaveRun wave) {
        return new WaveId(dispatch.traces().stream().map(Trace::engine).toList().indexOf(wave.engine()), wave.number());
    }

    /** In the same order, without the records that have no address. */
    private List<Integer> rows(List<Executed> instructions) {
        return instructions.stream()
                .map(Executed::step)
                .filter(Objects::nonNull)
                .map(step -> index.at(step.routine().code(), step.address()))
                .filter(row -> row >= 0)
                .toList();
    }
}
