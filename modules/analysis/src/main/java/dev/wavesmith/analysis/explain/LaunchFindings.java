package dev.wavesmith.analysis.explain;

import static dev.wavesmith.analysis.explain.Words.per;
import static dev.wavesmith.base.Texts.count;
import static dev.wavesmith.base.Texts.grouped;
import static dev.wavesmith.base.Texts.percent;

import dev.wavesmith.analysis.explain.Finding.Topic;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Cycles;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Launches;
import dev.wavesmith.analysis.replay.Residency;
import dev.wavesmith.analysis.replay.WaveRun;
import dev.wavesmith.codeobject.Occupancy;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Findings on how the kernel was launched: the length of its waves, their number, and the tail. */
final class LaunchFindings {
    /** What more waves on a SIMD can hide. */
    private static final Set<Topic> LATENCIES =
            EnumSet.of(Topic.GLOBAL_LATENCY, Topic.LDS_LATENCY, Topic.SCALAR_LATENCY, Topic.DEPENDENCIES);

    /** Waves never end all at once, so a shorter tail is no finding. */
    private static final double LEAST_TAIL = 0.1;

    private static final double LEAST_LATENCY = 0.1;

    private final Scales scales;
    private final KernelRun run;
    private final Launches launches;

    LaunchFindings(Scales scales) {
        this.scales = scales;
        this.run = scales.run;
        this.launches = run.residency().launches();
    }

    /** The next number of waves on a SIMD that whole work-groups can reach. */
    static int nextOccupancy(Residency.Limit limit) {
        int perGroup = Math.ceilDiv(limit.workgroupSize(), limit.usage().waveSize());
        return limit.occupancy().wavesPerSimd() + Math.max(1, perGroup / Resources.SIMDS);
    }

    /** Such as "128 VGPRs (now 200)", for each resource that stands in the way of so many waves. */
    static List<String> needs(Residency.Limit limit, int waves) {
        Occupancy occupancy = limit.occupancy();
        List<String> needs = new ArrayList<>();
        if (waves > occupancy.waveSlots()) return needs;
        if (occupancy.allowed(Occupancy.Limit.VGPRS) < waves)
            needs.add(occupancy.vgprsFor(waves) + " VGPRs (now " + limit.usage().allocatedVgprs() + ")");
        if (occupancy.allowed(Occupancy.Limit.SGPRS) < waves)
            needs.add(occupancy.sgprsFor(waves) + " SGPRs (now " + limit.usage().sgprs() + ")");
        if (occupancy.allowed(Occupancy.Limit.LDS) < waves)
            needs.add(grouped(occupancy.ldsBytesFor(waves)) + " bytes of LDS (now " + grouped(limit.ldsBytes()) + ")");
        return needs;
    }

    /** Such as "lives 9,000 cycles, 2.1 times the median; most of the extra is waiting for LDS". */
    static String outlier(KernelRun run, WaveRun wave) {
        long waves = run.waves().count();
        Cause extra = Cause.ALL.stream()
                .max(Comparator.comparingLong(
                        cause -> wave.causes().of(cause) - run.cycles().total(cause) / waves))
                .orElseThrow();
        return wave + " lives " + grouped(wave.cycles()) + " cycles, "
                + per(wave.cycles(), run.waves().lives().median()) + " times the median; its largest excess: "
                + extra.label();
    }

    void addTo(List<Finding> findings) {
        shortWaves(findings);
        tail(findings);
    }

    /** More waves are a remedy for latency, so this follows the first finding on that, in the sorted list. */
    void addOccupancy(List<Finding> findings) {
        Residency.Limit limit = run.residency().limit();
        List<Finding> latencies = findings.stream()
                .filter(finding -> LATENCIES.contains(finding.topic()))
                .toList();
        long latency = latencies.stream().mapToLong(Finding::exposed).sum();
        if (limit == null
                || launches.count() == 0
                || latency < LEAST_LATENCY * run.cycles().total()) return;
        if (scales.isFull(Unit.VECTOR_MEMORY) || scales.isFull(Unit.LDS)) return;
        int now = launches.mostPerSimd();
        int allowed = limit.occupancy().wavesPerSimd();
        Finding finding;
        if (launches.laterWaves() == 0 && now < allowed) {
            finding = more(
                    Topic.SMALL_GRID,
                    "The launch has too few waves to hide latency",
                    "The traced engines ran " + count(launches.waves(), "wave")
                            + " and none had to wait for a place: a SIMD held " + now + " at most, where " + allowed
                            + " fit.",
                    "Split the work into more work-groups (smaller tiles, or a split reduction), or batch launches.",
                    latency,
                    allowed);
        } else {
            int next = nextOccupancy(limit);
            List<String> needs = needs(limit, next);
            if (needs.isEmpty() || !run.residency().isAtLimit() || launches.laterWaves() == 0) return;
            finding = more(
                    Topic.OCCUPANCY,
                    "Only " + count(allowed, "wave") + (allowed == 1 ? " fits" : " fit")
                            + " on a SIMD, too few to hide latency",
                    "Latency leaves " + scales.share(latency)
                            + " of the cycles exposed, while more waves stand in line.",
                    "Get down to " + String.join(" and ", needs) + " for " + next + " waves.",
                    latency,
                    next);
        }
        int place = findings.indexOf(latencies.getFirst()) + 1;
        while (place < findings.size() && findings.get(place).exposed() > finding.exposed()) place++;
        findings.add(place, finding);
    }

    /** With {@code waves} on a SIMD, the same work takes at best that much less time. */
    private Finding more(Topic topic, String title, String evidence, String nextStep, long latency, int waves) {
        double gain = Math.max(0, 1 - run.residency().mean() / waves);
        long bound = scales.capped((long) (gain * run.cycles().total()));
        return new Finding(topic, title, List.of(evidence), nextStep, (long) (gain * latency), bound, List.of(), null);
    }

    private void shortWaves(List<Finding> findings) {
        Loss loss = scales.loss(run.instructions(), EnumSet.of(Cause.START, Cause.DRAINING));
        if (!scales.matters(loss.exposed() / 2)) return;
        Cycles cycles = run.cycles();
        long waves = run.waves().count();
        findings.add(new Finding(
                Topic.SHORT_WAVES,
                "Waves lose time starting and ending",
                List.of("Of a wave's " + per(cycles.total(), waves) + " cycles, "
                        + per(cycles.total(Cause.START), waves)
                        + " pass before its first instruction and " + per(cycles.total(Cause.DRAINING), waves)
                        + " at s_endpgm."),
                "Give each wave more work, or fuse the kernel with its neighbour.",
                loss.exposed(),
                scales.bound(loss),
                loss.at(),
                null));
    }

    private void tail(List<Finding> findings) {
        if (launches.tailLoss() <= LEAST_TAIL * launches.cycles()) return;
        List<String> evidence = new ArrayList<>();
        evidence.add("For the last " + percent(launches.tailCycles(), launches.cycles())
                + " of the launch, an engine holds fewer than half of the waves that it did at its peak."
                + (launches.laterWaves() == 0
                        ? ""
                        : " The grid fills the traced engines " + String.format(Locale.ROOT, "%.2f", launches.rounds())
                                + " times."));
        List<WaveRun> outliers = run.waves().outliers();
        WaveRun slow = outliers.isEmpty() ? null : outliers.getFirst();
        if (slow != null) evidence.add("W" + outlier(run, slow).substring(1) + ".");
        // The loss is a share of the launch's time, and is stated as that share of the waves' cycles.
        double perCycle = (double) run.cycles().total() / launches.cycles();
        findings.add(new Finding(
                Topic.TAIL,
                slow == null ? "The launch ends in a long tail" : "The launch waits for a slow wave",
                evidence,
                slow == null && launches.laterWaves() > 0
                        ? "Make the number of work-groups a multiple of those that run at once, or use smaller ones."
                        : "Even out the work among the waves, or start the longest work first.",
                (long) (perCycle * launches.tailLoss()),
                (long) Math.ceil(perCycle * launches.tailCycles()),
                List.of(),
                slow));
    }
}
