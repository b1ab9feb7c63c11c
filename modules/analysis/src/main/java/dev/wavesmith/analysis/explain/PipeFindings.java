package dev.wavesmith.analysis.explain;

import static dev.wavesmith.analysis.explain.Words.per;

import dev.wavesmith.analysis.explain.Finding.Topic;
import dev.wavesmith.analysis.explain.Words.Group;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Presence;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.List;

/** Findings on instructions that queue for a memory pipe: it is full, or fed in bursts, or slower than it could be. */
final class PipeFindings {
    private static final int WIDEST_ACCESS = 16;
    private static final int NARROW_ACCESS = 12;

    private final Scales scales;
    private final KernelRun run;

    PipeFindings(Scales scales) {
        this.scales = scales;
        this.run = scales.run;
    }

    void addTo(List<Finding> findings, Region region) {
        add(findings, region, Cause.MEMORY_BUSY, Topic.MEMORY_PIPE, Unit.VECTOR_MEMORY);
        add(findings, region, Cause.LDS_BUSY, Topic.LDS_PIPE, Unit.LDS);
    }

    private void add(List<Finding> findings, Region region, Cause cause, Topic topic, Unit pipe) {
        List<Executed> instructions = region.own().stream()
                .filter(each -> each.blame() != Cause.SCRATCH_WAIT)
                .toList();
        Loss loss = scales.loss(instructions, cause);
        if (!scales.matters(loss.exposed())) return;
        List<Group<Executed>> groups =
                Words.groups(loss.at(), Words::likeness, each -> each.cycles().total(cause));
        List<String> evidence = new ArrayList<>();
        evidence.add("Queueing for it takes " + scales.cost(loss) + ": "
                + scales.leading(groups, group -> Words.several(group.members())) + ".");
        Step step = loss.at().getFirst().step();
        String nextStep =
                step == null ? "Move fewer bytes, with wider accesses." : diagnose(region, pipe, step, loss, evidence);
        findings.add(new Finding(
                topic,
                Words.subject(region) + " stalls on the " + pipe.label(),
                evidence,
                nextStep,
                loss.exposed(),
                bound(region, pipe, loss),
                loss.at(),
                null));
    }

    /** A shorter queue also shortens the waits for what stood in it. */
    private long bound(Region region, Unit pipe, Loss loss) {
        Cause waiting = pipe == Unit.LDS ? Cause.LDS_WAIT : Cause.GLOBAL_WAIT;
        return scales.capped(scales.boundOfStalls(loss.at()) + scales.bound(scales.loss(region.own(), waiting)));
    }

    /** Adds to the evidence, and returns the next step. */
    private String diagnose(Region region, Unit pipe, Step step, Loss loss, List<String> evidence) {
        Region.Loop loop = region.loop();
        Presence time = loop == null ? run.presence() : loop.presence();
        Work meanwhile = Work.of(loop == null ? run.instructions() : region.all());
        Work own = Work.of(region.own());
        long accesses = own.instructions(pipe);
        double bytesPerLane =
                (double) own.bytes(pipe) / accesses / step.instruction().waveSize();
        boolean seesAllUsers = step.routine().target().generation() == Generation.GFX9;
        double use = meanwhile.use(pipe, time);
        evidence.add((seesAllUsers ? "The compute unit" : "The traced SIMD") + " moves "
                + per(meanwhile.bytes(pipe), time.unitCycles()) + " bytes a cycle, " + Words.number(bytesPerLane)
                + " a lane at a time, which fills at least " + Words.percent(use) + " of the pipe's time.");

        String widen = bytesPerLane < NARROW_ACCESS ? " Widen the accesses to " + WIDEST_ACCESS + " bytes a lane." : "";
        String reuse = "keep data that is used again in " + (pipe == Unit.LDS ? "registers" : "registers or LDS");
        long arithmetic = own.instructions(Unit.VALU) + own.instructions(Unit.MATRIX);
        double rivals = Timings.of(step.routine().target()).get(Parameter.MEMORY_SHARERS)
                * run.residency().mean();
        long turns = Math.round(rivals * own.busy(pipe));
        if (use >= Scales.FULL || (loss.cycles() <= turns && 2 * arithmetic < accesses))
            return "The pipe is the limit. Issue fewer accesses: " + reuse + "." + widen;
        if (loss.cycles() <= turns) return "The accesses come in bursts. Spread them among the arithmetic." + widen;
        evidence.add("An access stalls " + per(loss.cycles(), accesses)
                + " cycles, where a turn of every other wave explains " + per(turns, accesses) + ".");
        return (pipe == Unit.LDS
                        ? "Look for bank conflicts, and pad or swizzle the layout."
                        : "Memory is slower than the pipe. Check that neighbouring lanes use neighbouring addresses.")
                + widen;
    }
}
