package dev.wavesmith.analysis.diff;

import static dev.wavesmith.analysis.explain.Words.number;

import dev.wavesmith.analysis.explain.Words;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Residency;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** What else differs between two runs, without which their cycles would mislead: the work, the resources, the scaling. */
public final class Circumstances {
    /** Smaller differences are not worth a word. */
    private static final double NOTABLE = 0.02;

    /** From this growth or shrinking of the traffic on, the cycles for a kilobyte are given as well. */
    private static final double OTHER_JOB = 1.5;

    private static final int KIB = 1024;
    private static final int LOOPS_NAMED = 2;

    private final KernelDiff kernel;
    private final KernelRun before;
    private final KernelRun after;
    private final Work was;
    private final Work is;
    private final List<String> sentences = new ArrayList<>();

    private Circumstances(KernelDiff kernel) {
        this.kernel = kernel;
        this.before = kernel.before();
        this.after = kernel.after();
        this.was = Work.of(before.instructions());
        this.is = Work.of(after.instructions());
    }

    /** Whole sentences; none if the runs did the same under the same conditions. */
    public static List<String> of(KernelDiff kernel) {
        Circumstances circumstances = new Circumstances(kernel);
        circumstances.scaling();
        circumstances.work();
        circumstances.launch();
        return circumstances.sentences;
    }

    private void scaling() {
        List<String> parts = new ArrayList<>();
        for (RegionPair pair : kernel.regions()) {
            Region old = pair.before();
            Region region = pair.after();
            double scale = pair.scale() / kernel.occupancyScale();
            if (old == null || region == null || Math.abs(scale - 1) < 1e-9 || parts.size() == LOOPS_NAMED) continue;
            parts.add(region.name() + " does " + Words.percent(1 / scale) + " of its earlier work");
        }
        if (kernel.occupancyScale() != 1)
            parts.add("a SIMD runs " + Words.percent(1 / kernel.occupancyScale()) + " as many waves at once");
        if (parts.isEmpty()) return;
        sentences.add("The cycles after are scaled, since " + String.join(" and ", parts) + ". As traced, a wave takes "
                + Words.per(after.cycles().total(), after.waves().count()) + "; --per wave compares those.");
    }

    private void work() {
        List<String> parts = new ArrayList<>();
        perWave(parts, "instructions", Work::instructions, 1);
        perWave(parts, "matrix instructions", work -> work.instructions(Unit.MATRIX), 1);
        perWave(parts, "memory accesses", work -> work.instructions(Unit.VECTOR_MEMORY), 1);
        perWave(parts, "KiB of memory traffic", work -> work.bytes(Unit.VECTOR_MEMORY), KIB);
        perWave(parts, "KiB of LDS traffic", work -> work.bytes(Unit.LDS), KIB);
        perWave(parts, "barriers", Work::barriers, 1);
        if (parts.isEmpty()) return;
        String sentence = "A wave's work differs: " + String.join(", ", parts) + ".";
        double old = (double) was.bytes(Unit.VECTOR_MEMORY) / before.waves().count();
        double now = (double) is.bytes(Unit.VECTOR_MEMORY) / after.waves().count();
        if (old > 0 && now > 0 && Math.max(old / now, now / old) >= OTHER_JOB) {
            sentence += " For a KiB of memory traffic it takes "
                    + number((double) KIB * before.cycles().total() / was.bytes(Unit.VECTOR_MEMORY)) + " -> "
                    + number((double) KIB * after.cycles().total() / is.bytes(Unit.VECTOR_MEMORY)) + " cycles.";
        }
        sentences.add(sentence);
    }

    private void launch() {
        List<String> parts = new ArrayList<>();
        if (!before.target().equals(after.target())) parts.add(before.target() + " -> " + after.target());
        compare(parts, "traced waves", run -> run.waves().count());
        if (Math.abs(after.residency().mean() / before.residency().mean() - 1) > 5 * NOTABLE)
            compare(parts, "waves on a SIMD", run -> run.residency().mean());
        Residency.Limit old = before.residency().limit();
        Residency.Limit now = after.residency().limit();
        if (old != null && now != null) {
            compare(parts, "VGPRs", old.usage().allocatedVgprs(), now.usage().allocatedVgprs());
            compare(parts, "bytes of LDS", (double) old.ldsBytes(), (double) now.ldsBytes());
            compare(parts, "bytes of scratch", (double) old.usage().scratchBytes(), (double)
                    now.usage().scratchBytes());
            compare(
                    parts,
                    "waves that fit a SIMD",
                    old.occupancy().wavesPerSimd(),
                    now.occupancy().wavesPerSimd());
        }
        if (Math.abs(tail(after) - tail(before)) >= 5 * NOTABLE)
            parts.add("a tail of " + Words.percent(tail(before)) + " -> " + Words.percent(tail(after)));
        if (!parts.isEmpty()) sentences.add("The launch differs: " + String.join(", ", parts) + ".");
    }

    private static double tail(KernelRun run) {
        return (double) run.residency().launches().tailCycles()
                / Math.max(run.residency().launches().cycles(), 1);
    }

    private void perWave(List<String> parts, String what, ToLongFunction<Work> figure, int unit) {
        double old = (double) figure.applyAsLong(was) / unit / before.waves().count();
        compare(
                parts,
                what,
                old,
                (double) figure.applyAsLong(is) / unit / after.waves().count());
    }

    private void compare(List<String> parts, String what, ToDoubleFunction<KernelRun> figure) {
        compare(parts, what, figure.applyAsDouble(before), figure.applyAsDouble(after));
    }

    private static void compare(List<String> parts, String what, double old, double now) {
        if (Math.abs(now - old) > NOTABLE * old && !number(old).equals(number(now)))
            parts.add(number(old) + " -> " + number(now) + " " + what);
    }
}
