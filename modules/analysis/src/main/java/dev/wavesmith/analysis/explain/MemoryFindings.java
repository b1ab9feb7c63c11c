package dev.wavesmith.analysis.explain;

import static dev.wavesmith.analysis.explain.Words.per;
import static dev.wavesmith.base.Texts.count;

import dev.wavesmith.analysis.explain.Finding.Topic;
import dev.wavesmith.analysis.explain.Words.Group;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Presence;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Residency;
import dev.wavesmith.analysis.replay.WaitLink;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;

/** Findings on memory: its latency, its pipes, and spills. */
final class MemoryFindings {
    private static final int GROUPS_NAMED = 2;
    private static final int WIDEST_ACCESS = 16;
    private static final double SATURATED = 0.7;

    private final Scales scales;
    private final KernelRun run;

    MemoryFindings(Scales scales) {
        this.scales = scales;
        this.run = scales.run;
    }

    void addTo(List<Finding> findings, Region region) {
        latency(findings, region, Cause.GLOBAL_WAIT, Topic.GLOBAL_LATENCY, "global memory");
        latency(findings, region, Cause.LDS_WAIT, Topic.LDS_LATENCY, "LDS");
        latency(findings, region, Cause.SCALAR_WAIT, Topic.SCALAR_LATENCY, "scalar loads");
        pipe(findings, region, Cause.MEMORY_BUSY, Topic.MEMORY_PIPE, Unit.VECTOR_MEMORY);
        pipe(findings, region, Cause.LDS_BUSY, Topic.LDS_PIPE, Unit.LDS);
    }

    void addSpills(List<Finding> findings) {
        List<Executed> accesses = run.instructions().stream()
                .filter(each -> each.blame() == Cause.SCRATCH_WAIT)
                .toList();
        List<Executed> waits = run.links().stream()
                .filter(link -> link.cause() == Cause.SCRATCH_WAIT)
                .map(WaitLink::waiter)
                .distinct()
                .toList();
        Loss issuing = scales.loss(accesses, EnumSet.allOf(Cause.class));
        Loss waiting = scales.loss(waits, Cause.SCRATCH_WAIT);
        if (!scales.matters(issuing.exposed() + waiting.exposed())) return;

        Group<Executed> hottest =
                Words.groups(accesses, Executed::region, Executed::hits).getFirst();
        List<String> evidence = new ArrayList<>();
        evidence.add(count(accesses.size(), "scratch instruction") + " take " + scales.share(issuing.cycles())
                + " of all cycles, and the waits for them " + scales.share(waiting.cycles()) + ". "
                + hottest.members().size() + " of them are in "
                + hottest.first().region() + ", at "
                + Words.span(hottest.members()) + ".");
        Residency.Limit limit = run.residency().limit();
        if (limit != null) {
            evidence.add("The kernel has " + count(limit.usage().vgprs(), "VGPR") + " and "
                    + count(limit.usage().scratchBytes(), "byte") + " of scratch a lane"
                    + (limit.usage().vgprSpills().isPresent()
                            ? "; the compiler spilled "
                                    + count(limit.usage().vgprSpills().getAsInt(), "VGPR") + "."
                            : "."));
        }
        findings.add(new Finding(
                Topic.SPILLS,
                "Spills or private arrays go through scratch memory",
                evidence,
                "Keep fewer values live (a smaller tile, less unrolling), or allow more VGPRs with __launch_bounds__"
                        + " or a lower waves_per_eu. Index private arrays with constants only.",
                issuing.exposed() + waiting.exposed(),
                scales.capped(scales.bound(issuing) + scales.boundOfStalls(waits)),
                issuing.at(),
                null));
    }

    private void latency(List<Finding> findings, Region region, Cause cause, Topic topic, String memory) {
        Loss loss = scales.loss(region.own(), cause);
        if (!scales.matters(loss.exposed())) return;
        List<WaitLink> links = run.links().stream()
                .filter(link -> link.cause() == cause && link.waiter().region().equals(region))
                .toList();
        List<Group<WaitLink>> groups = Words.groups(links, link -> Words.likeness(link.operation()), WaitLink::cycles);

        Executed worst = loss.at().getFirst();
        long cycles = worst.cycles().total(cause);
        List<WaitLink> awaited = links.stream()
                .filter(link -> link.waiter().equals(worst) && link.cycles() > 0)
                .toList();
        long lead = awaited.stream()
                .mapToLong(link -> link.lead() / link.count())
                .min()
                .orElse(0);
        List<String> evidence = new ArrayList<>();
        boolean isOne = 10 * cycles >= 9 * loss.cycles();
        if (!isOne) evidence.add(count(loss.at().size(), "wait") + " take " + scales.cost(loss) + ".");
        evidence.add((isOne ? "" : "The longest, ") + Words.one(worst) + (isOne ? "" : ",") + " lasts "
                + per(cycles, worst.hits())
                + " cycles, and begins only ".replace("only ", lead * worst.hits() < cycles ? "only " : "")
                + count(lead, "cycle") + " after the last operation that it needs.");
        evidence.add("Charged to " + charged(groups) + ".");

        boolean isEarly = lead * worst.hits() >= cycles;
        findings.add(new Finding(
                topic,
                Words.subject(region) + " waits for " + memory,
                evidence,
                latencyStep(
                        region,
                        cause,
                        groups.getFirst().first().operation(),
                        isEarly,
                        loss.at().size()),
                loss.exposed(),
                scales.boundOfStalls(
                        links.stream().map(WaitLink::waiter).distinct().toList()),
                Words.groups(links, WaitLink::operation, WaitLink::cycles).stream()
                        .filter(group -> group.cycles() > 0)
                        .map(group -> group.first().operation())
                        .toList(),
                null));
    }

    private String charged(List<Group<WaitLink>> groups) {
        return groups.stream()
                .filter(group -> 10 * group.cycles() >= groups.getFirst().cycles())
                .limit(GROUPS_NAMED)
                .map(group -> Words.several(group.members().stream()
                                .filter(link -> link.cycles() > 0)
                                .map(WaitLink::operation)
                                .toList())
                        + ", " + scales.share(group.cycles()))
                .collect(Collectors.joining("; "));
    }

    private static String latencyStep(Region region, Cause cause, Executed operation, boolean isEarly, int waits) {
        Step step = operation.step();
        boolean isLoop = region.loop() != null;
        if (step != null && step.instruction().has(Trait.ATOMIC))
            return "Use fewer atomics: reduce within the wave first, and do not use their results.";
        if (step != null
                && step.instruction().has(Trait.STORE)
                && !step.instruction().has(Trait.LOAD))
            return "These are stores: issue them earlier, or put independent work between them and the wait.";
        if (cause == Cause.SCALAR_WAIT && !isLoop)
            return "Issue all scalar loads before the first wait, and avoid loads whose address comes from another."
                    + " A wave pays this once, so more work for each wave also helps.";
        if (cause == Cause.SCALAR_WAIT)
            return "Move the scalar loads out of the loop, or issue them an iteration ahead.";
        if (cause == Cause.LDS_WAIT)
            return "Read the next operands from LDS while computing on the current ones, and use fewer, wider reads.";
        if (isEarly)
            return "The loads are already issued early. Improve their cache hit rate (tile order, reuse through LDS),"
                    + " or prefetch one stage further.";
        if (isLoop)
            return "Prefetch: issue the next iteration's loads before this iteration's arithmetic, into a second set"
                    + " of registers or LDS buffer.";
        return waits > 2
                ? "Each of these waits pays the latency anew. Issue the loads of several before the first one."
                : "Put independent work between the loads and the wait, or let more waves overlap it.";
    }

    private void pipe(List<Finding> findings, Region region, Cause cause, Topic topic, Unit unit) {
        List<Executed> instructions = region.own().stream()
                .filter(each -> each.blame() != Cause.SCRATCH_WAIT)
                .toList();
        Loss loss = scales.loss(instructions, cause);
        if (!scales.matters(loss.exposed())) return;
        List<Group<Executed>> groups =
                Words.groups(loss.at(), Words::likeness, each -> each.cycles().total(cause));
        List<String> evidence = new ArrayList<>();
        evidence.add("Instructions queue for it for " + scales.cost(loss) + ": "
                + groups.stream()
                        .limit(GROUPS_NAMED)
                        .map(group -> Words.several(group.members()) + ", " + scales.share(group.cycles()))
                        .collect(Collectors.joining("; "))
                + ".");
        Step step = loss.at().getFirst().step();
        String nextStep =
                step == null ? "Move fewer bytes, with wider accesses." : pipeStep(region, unit, step, loss, evidence);
        findings.add(new Finding(
                topic,
                Words.subject(region) + " stalls on the " + unit.label(),
                evidence,
                nextStep,
                loss.exposed(),
                scales.boundOfStalls(loss.at()),
                loss.at(),
                null));
    }

    /** Tells a pipe that is full from one that is fed in bursts, and from one that runs slower than it could. */
    private String pipeStep(Region region, Unit unit, Step step, Loss loss, List<String> evidence) {
        Region.Loop loop = region.loop();
        Presence time = loop == null ? run.presence() : loop.presence();
        Work work = Work.of(loop == null ? run.instructions() : region.all());
        Timings timings = Timings.of(step.routine().target());
        int width = timings.get(unit == Unit.LDS ? Parameter.LDS_BYTES_PER_CYCLE : Parameter.VMEM_BYTES_PER_CYCLE);
        boolean wholeUnit = step.routine().target().generation() == Generation.GFX9;
        double perLane = (double) work.bytes(unit)
                / work.instructions(unit)
                / step.instruction().waveSize();
        double use = work.use(unit, time);
        evidence.add((wholeUnit ? "The compute unit" : "The traced SIMD") + " moves "
                + per(work.bytes(unit), time.unitCycles()) + " bytes a cycle of the pipe's " + width
                + ", in accesses of "
                + Words.number(perLane) + " bytes a lane.");

        String widen =
                4 * perLane < 3 * WIDEST_ACCESS ? " Widen the accesses to " + WIDEST_ACCESS + " bytes a lane." : "";
        String reuse = unit == Unit.LDS ? "registers" : "registers or LDS";
        if (use >= SATURATED)
            return "The pipe is full. Move fewer bytes: keep data that is used again in " + reuse + "." + widen;
        long turns = (long) Math.ceil(
                timings.get(Parameter.MEMORY_SHARERS) * Work.of(region.own()).busy(unit) * 1.0);
        if (loss.cycles() <= turns)
            return "The accesses come in bursts that the pipe cannot take at once. Spread them between the arithmetic."
                    + widen;
        evidence.add(
                "An access stalls " + per(loss.cycles(), Work.of(region.own()).instructions(unit))
                        + " cycles on average, where sharing the pipe explains "
                        + per(turns, Work.of(region.own()).instructions(unit)) + ".");
        return (unit == Unit.LDS
                        ? "Look for bank conflicts: pad or swizzle the layout."
                        : "Make neighbouring lanes use neighbouring addresses, keep data that is used again in " + reuse
                                + ", and check the cache hit rate.")
                + widen;
    }
}
