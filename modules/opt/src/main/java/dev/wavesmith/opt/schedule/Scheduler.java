package dev.wavesmith.opt.schedule;

import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Settings;
import dev.wavesmith.timing.Parameter;

/**
 * Chooses each region's order. It makes two list schedules, one that only hoists what is late and one that also
 * interleaves around the matrix instructions, and compares them with the order that is there on a simple timeline.
 * People tune kernels against the real hardware, so the pipeline keeps their order unless another is clearly better.
 */
public final class Scheduler {
    /** To hoist, the gain must be this many issue slots. */
    private static final int LEAST_GAIN = 2;

    /** To interleave anew, it must also be this fraction of the region. */
    private static final int LEAST_SHARE = 16;

    private Scheduler() {}

    /** The pipeline's pass, for code whose guards have been stripped. */
    public static Kernel improve(Kernel kernel, Context context) {
        return Regions.reorder(kernel, context, Boundary.Rules.PIPELINE, graph -> improve(graph, context.settings()));
    }

    public static int[] improve(Dependences graph, Settings settings) {
        Schedule source = Schedule.ofSource(graph);
        int margin = LEAST_GAIN * graph.timings().get(Parameter.ISSUE_CYCLES);
        Schedule best = source;
        if (!source.isSmooth()) {
            Schedule hoisted =
                    ListSchedule.run(graph, source.timeline(), ListSchedule.Style.HOIST, settings.readOrder());
            if (hoisted.beats(source, margin)) best = hoisted;
        }
        int cycles = best.timeline().cycles();
        int matrixCycles = matrixCycles(graph);
        margin += cycles / LEAST_SHARE;
        if (matrixCycles == 0 || cycles - matrixCycles < margin) return best.order();
        Schedule interleaved =
                ListSchedule.run(graph, source.timeline(), ListSchedule.Style.INTERLEAVE, settings.readOrder());
        return (interleaved.beats(best, margin) && interleaved.timeline().cycles() + margin <= cycles
                        ? interleaved
                        : best)
                .order();
    }

    /** StinkyDAGSchedulerPass: it interleaves wherever that loses nothing, and waits are boundaries. */
    public static Kernel interleave(Kernel kernel, Context context) {
        return Regions.reorder(kernel, context, Boundary.Rules.TOKENS, graph -> {
            Schedule source = Schedule.ofSource(graph);
            ListSchedule.Style style =
                    matrixCycles(graph) == 0 ? ListSchedule.Style.HOIST : ListSchedule.Style.INTERLEAVE;
            Schedule fresh = ListSchedule.run(
                    graph, source.timeline(), style, context.settings().readOrder());
            int before = source.timeline().cycles();
            int after = Math.min(before, fresh.timeline().cycles());
            context.remark(
                    "StinkyDAGSchedulerPass",
                    graph.instruction(0).location() + ": " + Texts.count(graph.size(), "instruction")
                            + ", estimated cycles " + before + " -> " + after);
            return (fresh.timeline().cycles() <= before ? fresh : source).order();
        });
    }

    private static int matrixCycles(Dependences graph) {
        int cycles = 0;
        for (int node = 0; node < graph.size(); node++)
            cycles += graph.cost(node).window();
        return cycles;
    }
}
