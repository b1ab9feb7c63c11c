package dev.wavesmith.analysis.explain;

import static dev.wavesmith.analysis.explain.Words.per;
import static dev.wavesmith.base.Texts.count;

import dev.wavesmith.analysis.explain.Finding.Topic;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.isa.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Findings on the cycles that a wave loses within its own instruction stream. */
final class StallFindings {
    private static final int SHORTEST_CHAIN = 3;
    private static final Set<Cause> UNNAMED = EnumSet.of(Cause.IDLE, Cause.OTHER_STALL, Cause.SCALAR_BUSY);

    private final Scales scales;

    StallFindings(Scales scales) {
        this.scales = scales;
    }

    void addTo(List<Finding> findings, Region region) {
        String subject = Words.subject(region);
        if (region.role() == Region.Role.NO_ADDRESS) {
            noCode(findings, region);
            return;
        }
        dependencies(findings, region);
        plain(
                findings,
                region,
                EnumSet.of(Cause.NOP),
                Topic.NOPS,
                subject + " spends time in hazard nops",
                "Move independent instructions into the nops' places; `wavesmith opt` schedules for that.");
        plain(
                findings,
                region,
                EnumSet.of(Cause.BRANCH),
                Topic.BRANCHES,
                subject + " loses time after taken branches",
                region.loop() == null
                        ? "Let the common path fall through, and inline small functions."
                        : "Unroll the loop, and let its common path fall through.");
        plain(
                findings,
                region,
                EnumSet.of(Cause.SLEEP),
                Topic.SLEEP,
                subject + " sleeps",
                "Shorten the s_sleep, or speed up what the wave is waiting for.");
        plain(
                findings,
                region,
                UNNAMED,
                Topic.GAPS,
                subject + " is held up for a reason that the trace does not name",
                "Look at these instructions in `wavesmith view`. Long gaps in code that runs once are usually"
                        + " instruction cache misses, which shorter code avoids.");
    }

    private void plain(
            List<Finding> findings, Region region, Set<Cause> causes, Topic topic, String title, String next) {
        Loss loss = scales.loss(region.own(), causes);
        if (!scales.matters(loss.exposed())) return;
        List<String> evidence = List.of(summary(loss, causes) + ".");
        findings.add(new Finding(topic, title, evidence, next, loss.exposed(), scales.bound(loss), loss.at(), null));
    }

    private String summary(Loss loss, Set<Cause> causes) {
        Executed worst = loss.at().getFirst();
        long cycles = causes.stream().mapToLong(worst.cycles()::total).sum();
        String each = per(cycles, worst.hits()) + " cycles each time";
        if (loss.at().size() == 1)
            return Words.one(worst) + " loses " + each + ", " + scales.share(cycles) + " of all cycles";
        return count(loss.at().size(), "instruction") + " lose " + scales.cost(loss) + "; the worst is "
                + Words.one(worst) + ", " + each;
    }

    private void dependencies(List<Finding> findings, Region region) {
        Loss loss = scales.loss(region.own(), Cause.DEPENDENCY);
        if (!scales.matters(loss.exposed())) return;
        List<String> evidence = new ArrayList<>();
        Step worst = loss.at().getFirst().step();
        Step producer = worst == null ? null : worst.producer();
        evidence.add(summary(loss, EnumSet.of(Cause.DEPENDENCY))
                + (producer == null
                        ? "."
                        : ", for the result of " + producer.line().mnemonic() + " at 0x"
                                + Long.toHexString(producer.address()) + "."));
        List<Executed> chain = costliestChain(region.own());
        boolean isChain = chain.size() >= SHORTEST_CHAIN
                && 3 * scales.loss(chain, Cause.DEPENDENCY).cycles() >= loss.cycles();
        if (isChain) {
            evidence.add(chain.size() + " of them, at " + Words.span(chain)
                    + ", form a chain in which each needs the one before.");
        }
        findings.add(new Finding(
                Topic.DEPENDENCIES,
                Words.subject(region) + (isChain ? " is held up by a dependency chain" : " stalls on dependencies"),
                evidence,
                dependencyStep(worst, isChain),
                loss.exposed(),
                scales.boundOfStalls(loss.at()),
                loss.at(),
                null));
    }

    private static String dependencyStep(@Nullable Step worst, boolean isChain) {
        if (isChain) return "Split the chain: use several accumulators, or interleave independent chains by unrolling.";
        if (worst != null && worst.kind().isMemory())
            return "A memory instruction waits for the vector instructions just before it. Work out addresses earlier,"
                    + " or put constant steps in the instruction's offset.";
        if (worst != null && worst.kind() == Kind.SALU)
            return "Scalar instructions wait for vector results. Keep uniform values in SGPRs throughout.";
        return "Move independent instructions between each result and its use; `wavesmith opt` schedules for that.";
    }

    /** Follows producers within a region, in the order of the code. */
    private static List<Executed> costliestChain(List<Executed> instructions) {
        record Link(Executed last, long cycles, @Nullable Link before) {}
        Map<Step, Link> chains = new HashMap<>();
        Link best = null;
        for (Executed instruction : instructions) {
            Step step = instruction.step();
            long cycles = instruction.cycles().total(Cause.DEPENDENCY);
            if (step == null || cycles == 0) continue;
            Link before = chains.get(step.producer());
            Link link = new Link(instruction, cycles + (before == null ? 0 : before.cycles), before);
            chains.put(step, link);
            if (best == null || link.cycles > best.cycles) best = link;
        }
        List<Executed> chain = new ArrayList<>();
        for (Link link = best; link != null; link = link.before) chain.add(link.last);
        return chain;
    }

    private void noCode(List<Finding> findings, Region region) {
        Loss loss = scales.loss(region.own(), Cause.UNEXPLAINED_WAIT);
        if (!scales.matters(loss.exposed())) return;
        findings.add(new Finding(
                Topic.NO_CODE,
                "The kernel waits, but without its code the trace cannot say for what",
                List.of("Waits, barriers and nops without an address take " + scales.cost(loss) + "."),
                "Give the kernel's code with --code-object FILE.",
                loss.exposed(),
                scales.bound(loss),
                List.of(),
                null));
    }
}
