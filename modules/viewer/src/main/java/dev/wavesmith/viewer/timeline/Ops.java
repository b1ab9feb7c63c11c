package dev.wavesmith.viewer.timeline;

import dev.wavesmith.analysis.flow.Program;
import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Numbers the instructions that one trace's waves run, so that a record can name its own in a few bits. */
final class Ops {
    /** Not instructions: they mark where a wave begins and ends. */
    static final int BEGIN = 0;

    static final int END = 1;

    /**
     * What the timeline knows of an instruction. Activities are ordinals.
     *
     * @param site its index in {@code kernel}
     * @param unitCycles for how long it keeps its unit busy, or 0 if a record's own duration says so
     * @param firstWave the number of the first wave that was seen to run it
     */
    record Op(
            @Nullable TracedKernel kernel,
            int site,
            int stalled,
            int active,
            int after,
            int unitCycles,
            long firstWave) {}

    private final Function<TracedKernel, Program> programs;
    private final Map<TracedKernel, Numbers> byKernel = new HashMap<>();
    private Op[] ops = {mark(Activity.IDLE), mark(Activity.ABSENT)};
    private int count = ops.length;
    private int[] rows = {};

    /** The ops of one kernel's sites. */
    final class Numbers {
        private final TracedKernel kernel;
        private int[] bySite = {};

        private Numbers(TracedKernel kernel) {
            this.kernel = kernel;
        }

        int of(int site, long wave) {
            return site < bySite.length && bySite[site] != BEGIN ? bySite[site] : define(site, wave);
        }

        private int define(int site, long wave) {
            if (site >= bySite.length) bySite = Arrays.copyOf(bySite, Math.max(site + 1, 2 * bySite.length));
            if (count == ops.length) ops = Arrays.copyOf(ops, 2 * count);
            Spot spot = spot(kernel, site);
            Activity activity = Activity.of(spot);
            ops[count] = new Op(
                    kernel,
                    site,
                    activity.whileStalled().ordinal(),
                    activity.ordinal(),
                    Activity.IDLE.ordinal(),
                    activity == Activity.MATRIX
                            ? programs.apply(kernel)
                                    .step(kernel.site(site))
                                    .cost()
                                    .busy()
                            : 0,
                    wave);
            bySite[site] = count;
            return count++;
        }
    }

    /** {@code programs} know for how long matrix instructions keep their pipe, which no record says. */
    Ops(Function<TracedKernel, Program> programs) {
        this.programs = programs;
    }

    Numbers of(TracedKernel kernel) {
        return byKernel.computeIfAbsent(kernel, Numbers::new);
    }

    int count() {
        return count;
    }

    Op get(int op) {
        return ops[op];
    }

    /** The op's row in the listing, or -1. */
    int row(int op) {
        return rows[op];
    }

    void assignRows(ToIntFunction<Spot> rowOf) {
        rows = new int[count];
        for (int op = 0; op < count; op++) {
            TracedKernel kernel = ops[op].kernel;
            rows[op] = kernel == null ? -1 : rowOf.applyAsInt(spot(kernel, ops[op].site));
        }
    }

    private static Spot spot(TracedKernel kernel, int index) {
        if (index < TracedKernel.FIRST_RESOLVED) return new Spot.Unresolved(Category.of(index), false, Cost.NONE);
        Site site = kernel.site(index);
        return new Spot.Instruction(Code.of(site), 0, site.line(), Cost.NONE);
    }

    private static Op mark(Activity after) {
        return new Op(null, 0, after.ordinal(), after.ordinal(), after.ordinal(), 0, 0);
    }
}
