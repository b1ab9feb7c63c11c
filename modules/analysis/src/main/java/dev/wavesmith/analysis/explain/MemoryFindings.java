package dev.wavesmith.analysis.explain;

import static dev.wavesmith.base.Texts.count;

import dev.wavesmith.analysis.explain.Finding.Topic;
import dev.wavesmith.analysis.explain.Words.Group;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Residency;
import dev.wavesmith.analysis.replay.WaitLink;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;

/** Findings on waiting for memory, and on spills. */
final class MemoryFindings {
    private static final int MANY_WAITS = 8;
    private static final Pattern ATOMIC =
            Pattern.compile(".*_atomic_.*|ds_(pk_)?(add|r?sub|inc|dec|min|max|and|x?or|cmpst|wrxchg|storexchg).*");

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
    }

    void addSpills(List<Finding> findings) {
        List<Executed> accesses = run.instructions().stream()
                .filter(each -> each.blame() == Cause.SCRATCH_WAIT)
                .toList();
        List<WaitLink> links = run.links().stream()
                .filter(link -> link.cause() == Cause.SCRATCH_WAIT)
                .toList();
        List<Executed> waits = links.stream().map(WaitLink::waiter).distinct().toList();
        Loss issuing = scales.loss(accesses, EnumSet.allOf(Cause.class));
        Loss waiting = scales.loss(waits, Cause.SCRATCH_WAIT);
        if (!scales.matters(issuing.exposed() + waiting.exposed())) return;

        List<String> evidence = new ArrayList<>();
        evidence.add("Issuing " + count(accesses.size(), "scratch instruction") + " takes "
                + scales.share(issuing.cycles()) + " of all cycles, and waiting for them "
                + scales.share(waiting.cycles()) + (waiting.cycles() == 0 ? "." : ": " + charged(links) + "."));
        Residency.Limit limit = run.residency().limit();
        if (limit != null) {
            int spilled = limit.usage().vgprSpills().orElse(0);
            evidence.add("The kernel has " + count(limit.usage().vgprs(), "VGPR") + " and "
                    + count(limit.usage().scratchBytes(), "byte") + " of scratch a lane"
                    + (spilled > 0 ? "; the compiler spilled " + count(spilled, "VGPR") + "." : "."));
        }
        findings.add(new Finding(
                Topic.SPILLS,
                "Spills or private arrays go through scratch memory",
                evidence,
                "Keep fewer values live (a smaller tile, less unrolling), or allow more VGPRs with __launch_bounds__"
                        + " or a lower waves_per_eu. Index private arrays with constants only.",
                issuing.exposed() + waiting.exposed(),
                scales.cappedBy(
                        Unit.MATRIX,
                        scales.withBarriers(issuing) + scales.bound(scales.loss(waits, EnumSet.allOf(Cause.class)))),
                waiting.cycles() > issuing.cycles() ? operations(links) : issuing.at(),
                null));
    }

    private void latency(List<Finding> findings, Region region, Cause cause, Topic topic, String memory) {
        Loss loss = scales.loss(region.own(), cause);
        if (!scales.matters(loss.exposed())) return;
        List<WaitLink> links = run.links().stream()
                .filter(link -> link.cause() == cause && link.waiter().region().equals(region))
                .toList();
        Executed worst = loss.at().getFirst();
        long length = worst.cycles().total(cause) / worst.hits();
        long lead = links.stream()
                .filter(link -> link.waiter().equals(worst) && link.cycles() > 0)
                .mapToLong(WaitLink::meanLead)
                .min()
                .orElse(0);
        String timing = " lasts " + count(length, "cycle") + " and begins " + count(lead, "cycle")
                + " after the last operation that it needs.";
        List<String> evidence = loss.at().size() == 1
                ? List.of(Words.one(worst) + timing, "It is charged to " + charged(links) + ".")
                : List.of(
                        count(loss.at().size(), "wait") + " take " + scales.cost(loss) + ", charged to "
                                + charged(links) + ".",
                        "The costliest, " + Words.one(worst) + "," + timing);

        Region.Loop loop = region.loop();
        boolean isEarly =
                lead >= length || (loop != null && 2 * lead >= loop.iterations().median());
        Unit pipe = cause == Cause.LDS_WAIT ? Unit.LDS : Unit.VECTOR_MEMORY;
        findings.add(new Finding(
                topic,
                Words.subject(region) + " waits for " + memory,
                evidence,
                cause != Cause.SCALAR_WAIT && scales.isFull(pipe)
                        ? "The " + pipe.label()
                                + " is full, so these waits are mostly its queue. Relieve the pipe first."
                        : latencyStep(
                                region,
                                cause,
                                alike(links).getFirst().first().operation(),
                                isEarly,
                                loss.at().size()),
                loss.exposed(),
                scales.boundOfStalls(
                        links.stream().map(WaitLink::waiter).distinct().toList()),
                operations(links),
                null));
    }

    /** Those that are charged any cycles, the costliest first. */
    private static List<Executed> operations(List<WaitLink> links) {
        return Words.groups(links, WaitLink::operation, WaitLink::cycles).stream()
                .filter(group -> group.cycles() > 0)
                .map(group -> group.first().operation())
                .toList();
    }

    private static List<Group<WaitLink>> alike(List<WaitLink> links) {
        return Words.groups(links, link -> Words.likeness(link.operation()), WaitLink::cycles);
    }

    private String charged(List<WaitLink> links) {
        return scales.leading(alike(links), group -> Words.several(operations(group.members())));
    }

    private static String latencyStep(Region region, Cause cause, Executed operation, boolean isEarly, int waits) {
        String name = operation.mnemonic();
        boolean isLoop = region.loop() != null;
        if (name.contains("permute") || name.contains("swizzle"))
            return "These exchanges between lanes go through the LDS pipe. Use DPP, or issue several before one wait.";
        if (ATOMIC.matcher(name).matches())
            return "Use fewer atomics: reduce within the wave first, and do not use their results.";
        if (name.matches(".*_(wb|inv).*")) return "This is a fence. Use fewer, or give them a narrower scope.";
        if (name.contains("_store") || name.contains("_write"))
            return "Issue the stores earlier, or put independent work between them and their wait.";
        if (!name.contains("_load") && !name.contains("_read")) return "Put independent work before the wait.";
        if (cause == Cause.SCALAR_WAIT) {
            return isLoop
                    ? "Move the scalar loads out of the loop, or issue them an iteration ahead."
                    : "Issue all scalar loads before the first wait, and avoid loads whose address comes from another."
                            + " A wave pays this once, so more work for each wave also helps.";
        }
        if (cause == Cause.LDS_WAIT) return "Read the next operands from LDS while computing on the current ones.";
        if (isEarly)
            return "The loads are already issued early. Improve their cache hit rate (tile order, reuse through LDS),"
                    + " or prefetch one stage further.";
        if (waits > MANY_WAITS)
            return "Each of these waits pays the latency anew. Issue the loads of several before the first one.";
        return isLoop
                ? "Prefetch: issue the next iteration's loads before this iteration's arithmetic, into a second set"
                        + " of registers or LDS buffer."
                : "Put independent work between the loads and the wait, or let more waves overlap it.";
    }
}
