package dev.wavesmith.analysis.explain;

import static dev.wavesmith.base.Texts.count;
import static dev.wavesmith.base.Texts.grouped;

import dev.wavesmith.analysis.explain.Finding.Topic;
import dev.wavesmith.analysis.explain.Words.Group;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Cycles;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.Holdup;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.WaitLink;
import dev.wavesmith.analysis.replay.WaveRun;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.base.Texts;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Findings on barriers. What the last wave lost to a stall counts for that stall's finding, unless it is always last. */
final class BarrierFindings {
    private static final int DOINGS_NAMED = 3;

    private final Scales scales;
    private final KernelRun run;

    BarrierFindings(Scales scales) {
        this.scales = scales;
        this.run = scales.run;
    }

    /** Such as "issuing 40%, waiting for LDS 20%", as shares of {@code whole}. */
    static String doings(List<Holdup> holdups, long unseen, long whole) {
        List<String> parts = new ArrayList<>();
        for (Group<Holdup> group : Words.groups(holdups, Holdup::cause, Holdup::cycles)) {
            if (parts.size() < DOINGS_NAMED && 20 * group.cycles() >= whole)
                parts.add(group.first().cause().label() + " " + Words.percent((double) group.cycles() / whole));
        }
        if (20 * unseen >= whole)
            parts.add(2 * unseen >= whole ? 0 : parts.size(), "not traced " + Words.percent((double) unseen / whole));
        long release =
                whole - unseen - holdups.stream().mapToLong(Holdup::cycles).sum();
        if (5 * release >= whole) parts.add("already there " + Words.percent((double) release / whole));
        return String.join(", ", parts);
    }

    void addTo(List<Finding> findings, Region region) {
        Loss loss = scales.loss(region.own(), Cause.BARRIER);
        if (!scales.matters(loss.exposed())) return;
        List<Holdup> holdups = run.holdups().stream()
                .filter(holdup -> holdup.barrier().region().equals(region))
                .toList();
        long unseen = loss.at().stream().mapToLong(Executed::unseenCycles).sum();
        long held = holdups.stream().mapToLong(Holdup::cycles).sum();
        Executed worst = loss.at().getFirst();
        List<String> evidence = new ArrayList<>();
        evidence.add(count(loss.at().size(), "barrier") + (loss.at().size() == 1 ? " takes " : " take ")
                + scales.share(loss.cycles()) + " of all cycles; waves stand "
                + Words.per(worst.cycles().total(Cause.BARRIER), worst.hits()) + " cycles at " + Words.one(worst)
                + ".");
        String doings = doings(holdups, unseen, loss.cycles());
        if (!doings.isEmpty()) evidence.add("Meanwhile the last wave is: " + doings + ".");

        WaveRun late = run.waves().latest().orElse(null);
        if (scales.hasLateWaves() && late != null && 2 * held >= loss.cycles()) {
            findings.add(lateWave(region, loss, holdups, late, evidence));
            return;
        }
        double elsewhere = holdups.stream()
                .filter(holdup -> holdup.cause() != Cause.ISSUING && !scales.hasLateWaves())
                .mapToDouble(Scales::exposed)
                .sum();
        long exposed = Cycles.of(loss.at()).exposed(Cause.BARRIER) - (long) elsewhere;
        if (!scales.matters(exposed)) return;
        if (elsewhere > exposed) evidence.add("Its stalls count for their own findings.");
        findings.add(new Finding(
                Topic.BARRIERS,
                Words.subject(region) + " waits at barriers",
                evidence,
                2 * unseen >= loss.cycles()
                        ? "The last wave ran on another SIMD, or ended without reaching the barrier. Trace the other"
                                + " SIMDs (--att-simd-select), or use fewer barriers."
                        : "Use fewer barriers"
                                + (Work.of(region.all()).bytes(Unit.LDS) > 0 && region.loop() != null
                                        ? " (a second LDS buffer saves the one before each refill)"
                                        : "")
                                + ", or even out the work that the waves do between them.",
                exposed,
                scales.capped(loss.cycles() + loss.held()),
                loss.at(),
                null));
    }

    private Finding lateWave(Region region, Loss loss, List<Holdup> holdups, WaveRun late, List<String> evidence) {
        long others = run.waves().habituallyLate() - (late.isHabituallyLate() ? 1 : 0);
        evidence.add(
                1,
                "W" + late.toString().substring(1) + " comes last at " + grouped(late.barriersLast()) + " of its "
                        + count(late.barriers(), "barrier")
                        + (others > 0 ? ", and " + count(others, "more wave") + " at three in four or more." : "."));
        List<Group<Holdup>> places = Words.groups(holdups, Holdup::at, Holdup::cycles);
        Executed place = places.getFirst().first().at();
        evidence.add("It spends " + Texts.percent(places.getFirst().cycles(), loss.cycles()) + " of that time at "
                + Words.one(place) + awaitedAt(place) + ".");
        return new Finding(
                Topic.LATE_WAVE,
                Words.subject(region) + " waits at barriers for the same late wave",
                evidence,
                "Take work off that wave: share what only it does among the work-group, or start it before the"
                        + " previous barrier.",
                Cycles.of(loss.at()).exposed(Cause.BARRIER),
                scales.capped(loss.cycles()
                        + scales.loss(
                                        places.stream()
                                                .map(group -> group.first().at())
                                                .toList(),
                                        Scales.STALLS)
                                .cycles()
                        + holdups.stream()
                                .filter(each -> each.cause() == Cause.ISSUING)
                                .mapToLong(Holdup::cycles)
                                .sum()),
                places.stream().map(group -> group.first().at()).toList(),
                late);
    }

    private String awaitedAt(Executed wait) {
        return run.links().stream()
                .filter(link -> link.waiter().equals(wait))
                .max(Comparator.comparingLong(WaitLink::cycles))
                .map(link -> ", for " + Words.several(List.of(link.operation())))
                .orElse("");
    }
}
