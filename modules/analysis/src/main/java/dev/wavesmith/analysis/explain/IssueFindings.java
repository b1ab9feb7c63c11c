package dev.wavesmith.analysis.explain;

import static dev.wavesmith.analysis.explain.Words.per;
import static dev.wavesmith.analysis.explain.Words.percent;

import dev.wavesmith.analysis.explain.Finding.Topic;
import dev.wavesmith.analysis.explain.Words.Group;
import dev.wavesmith.analysis.flow.Sizes;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Cycles;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Presence;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The finding on what the hottest region issues. It leaves no cycle exposed, so it has its own place in the order. */
final class IssueFindings {
    /** With less use of the matrix pipe, the other instructions are the region's real work. */
    private static final double LEAST_MATRIX = 0.1;

    /** Other instructions are worth naming if the SIMD spends this much of its time on them. */
    private static final double LEAST_OVERHEAD = 0.25;

    private static final double COMMON = 0.1;
    private static final Pattern ADDRESSING = Pattern.compile("[sv]_(add|sub|lsh|ashr|mul|mad)\\w*_[uib](24|32|64)");
    private static final int OPCODES_NAMED = 4;
    private static final int CAUSES_NAMED = 3;

    private final Scales scales;
    private final KernelRun run;

    IssueFindings(Scales scales) {
        this.scales = scales;
        this.run = scales.run;
    }

    /** The list is sorted. */
    void addTo(List<Finding> findings) {
        Region region = run.regions().stream()
                .max(Comparator.comparingLong(each -> each.cycles().total()))
                .orElseThrow();
        Cycles cycles = region.cycles();
        if (region.role() == Region.Role.NO_ADDRESS || cycles.total() == 0) return;
        Region.Loop loop = region.loop();
        Presence time = loop == null ? run.presence() : loop.presence();
        Work work = Work.of(loop == null ? run.instructions() : region.all());
        double matrix = work.use(Unit.MATRIX, time);
        double working = 1 - (double) cycles.exposed() / cycles.total();
        if (matrix >= Scales.FULL) {
            findings.addFirst(matrixBound(region, matrix));
        } else if (working - matrix >= LEAST_OVERHEAD) {
            Finding finding = overhead(region, working, matrix, work.use(Unit.VALU, time));
            if (finding.bound() < LEAST_OVERHEAD / 2 * run.cycles().total()) return;
            // Cycles that leave the matrix pipe idle weigh like exposed ones. Other work comes first only if a SIMD
            // does little else.
            double weight = matrix >= LEAST_MATRIX || working >= Scales.FULL ? (working - matrix) * cycles.total() : 0;
            int place = 0;
            while (place < findings.size() && findings.get(place).exposed() > weight) place++;
            findings.add(place, finding);
        }
    }

    private Finding matrixBound(Region region, double use) {
        List<Executed> matrices =
                region.all().stream().filter(each -> each.is(Kind.MATRIX)).toList();
        return new Finding(
                Topic.MATRIX_BOUND,
                Words.subject(region) + " is bound by the matrix pipe",
                List.of("The pipe is busy " + percent(use) + " of the time, with " + opcodes(region, matrices) + "."),
                "Scheduling has little left to gain. Do fewer multiply-adds, or use a narrower type or a sparse"
                        + " instruction.",
                0,
                (long) (Math.max(0, 1 - use) * Cycles.of(region.all()).total()),
                matrices,
                null);
    }

    private Finding overhead(Region region, double working, double matrix, double valu) {
        List<Executed> others = region.own().stream()
                .filter(each ->
                        !each.is(Kind.MATRIX) && !each.is(Kind.WAIT) && !each.is(Kind.BARRIER) && !each.is(Kind.END))
                .toList();
        long runs = runs(region);
        long hits = others.stream().mapToLong(Executed::hits).sum();
        long matrices = Work.of(region.own()).instructions(Unit.MATRIX);
        String each = region.loop() == null ? "A wave" : "An iteration";
        // A loop of matrix instructions could at best keep their pipe busy throughout.
        Loss loss = scales.loss(
                region.own(), EnumSet.of(Cause.ISSUING, Cause.VALU_BUSY, Cause.SCALAR_BUSY, Cause.DEPENDENCY));
        long bound = matrices > 0 && matrix >= LEAST_MATRIX
                ? (long) ((1 - matrix) * region.cycles().total())
                : loss.cycles() + loss.held();
        return new Finding(
                Topic.ISSUE_BOUND,
                Words.subject(region)
                        + (matrices > 0
                                ? " keeps the matrix pipe only " + percent(matrix) + " busy"
                                : " is busy issuing instructions"),
                List.of(
                        matrices > 0
                                ? "For " + percent(working - matrix)
                                        + " of the time a SIMD issues only other instructions, and for "
                                        + percent(1 - working) + " nothing" + mostExposed(region) + "."
                                : "A SIMD is at work " + percent(working)
                                        + " of the time; by the cycle table, its vector ALU " + percent(valu) + ".",
                        each + " has "
                                + (matrices > 0
                                        ? per(matrices, runs) + " matrix instructions and " + per(hits, runs)
                                                + " others"
                                        : per(hits, runs) + " instructions")
                                + ", most often " + opcodes(region, others) + "."),
                remedy(region, others, matrices > 0),
                0,
                scales.cappedBy(Unit.MATRIX, bound),
                scales.loss(others, Cause.ISSUING).at(),
                null);
    }

    /** Names only what the region has much of. */
    private static String remedy(Region region, List<Executed> others, boolean hasMatrices) {
        List<String> steps = new ArrayList<>();
        if (region.loop() != null
                && isCommon(
                        others,
                        step -> ADDRESSING.matcher(step.line().mnemonic()).matches()))
            steps.add("move what you can of the integer and address arithmetic out of the loop");
        if (isCommon(others, step -> Sizes.bytesPerLane(step) > 0 && Sizes.bytesPerLane(step) <= Integer.BYTES))
            steps.add("merge the accesses of 4 bytes or less into wider ones");
        if (hasMatrices) steps.add("interleave the other instructions with the matrix ones");
        if (steps.isEmpty()) steps.add("do less arithmetic, or use packed or matrix instructions for it");
        String text = String.join("; ", steps) + ".";
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    private static boolean isCommon(List<Executed> instructions, Predicate<Step> sort) {
        long hits = 0;
        for (Executed each : instructions) {
            if (each.step() != null && sort.test(each.step())) hits += each.hits();
        }
        return hits >= COMMON * Work.of(instructions).instructions();
    }

    private String opcodes(Region region, List<Executed> instructions) {
        List<Group<Executed>> groups = Words.groups(instructions, Executed::mnemonic, Executed::hits);
        return groups.stream()
                .limit(OPCODES_NAMED)
                .map(group ->
                        per(group.cycles(), runs(region)) + " " + group.first().mnemonic())
                .collect(Collectors.joining(", "));
    }

    /** Such as " (at barriers 13%, waiting for LDS 3%)". */
    private static String mostExposed(Region region) {
        Cycles cycles = region.cycles();
        if (cycles.exposed() == 0) return "";
        return cycles.ranked().stream()
                .limit(CAUSES_NAMED)
                .filter(cause -> cycles.exposed(cause) > 0)
                .map(cause -> cause.label() + " " + percent((double) cycles.exposed(cause) / cycles.total()))
                .collect(Collectors.joining(", ", " (", ")"));
    }

    private long runs(Region region) {
        return region.loop() == null ? run.waves().count() : region.iterations();
    }
}
