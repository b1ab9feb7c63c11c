package dev.wavesmith.opt.pipeline;

import dev.wavesmith.base.Texts;
import dev.wavesmith.check.Finding;
import dev.wavesmith.check.equivalence.Discrepancy;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.state.Clauses;
import dev.wavesmith.opt.waits.HazardInserter;
import dev.wavesmith.opt.waits.Tolerance;
import dev.wavesmith.opt.waits.WaitInserter;
import dev.wavesmith.opt.waits.WaitPolicy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs passes in the order given. Each pass on assembly must keep the results, unless its name asks for others, and the
 * end result must have no new fault, unless a pass was asked to take guards out.
 */
public final class NamedPasses {
    private static final Set<WaitPolicy> MENDING = EnumSet.of(WaitPolicy.MEMORY_COUNTERS, WaitPolicy.ALU_COUNTERS);

    private final Context context;
    private final Review review;
    private final Kernel original;

    /** Each pass that changed the kernel, and what it made. */
    private final List<Map.Entry<String, Kernel>> history = new ArrayList<>();

    private boolean mayHaveFaults;

    private NamedPasses(Kernel original, Context context) {
        this.context = context;
        this.original = original;
        this.review = new Review(original, context);
    }

    public static Kernel run(List<NamedPass> passes, Kernel original, Context context, Watch watch) {
        NamedPasses run = new NamedPasses(original, context);
        Kernel kernel = original;
        for (NamedPass pass : passes) kernel = run.apply(pass, kernel, watch);
        run.judge(kernel);
        return kernel;
    }

    private Kernel apply(NamedPass pass, Kernel before, Watch watch) {
        String name = pass.step().name();
        Kernel after = pass.step().run(before, context, watch);
        if (after == before) return before;
        mayHaveFaults |= pass.effect().mayLeaveFaults();
        if (!pass.waiver().isEmpty()) context.warn(name, pass.waiver());
        if (context.isIr()) return after;
        if (pass.effect().needsMending() && !mayHaveFaults) after = mend(before, after);
        after = Clauses.shorten(after, context.scope());
        if (pass.effect().keepsResults()) {
            List<Discrepancy> doubts = review.requireSame(name, before, after);
            if (!doubts.isEmpty())
                context.warn(
                        name,
                        "cannot tell whether " + before.name() + " computes the same: "
                                + doubts.getFirst().message());
        }
        history.add(Map.entry(name, after));
        return after;
    }

    /** The pass was not asked to mend old faults, so they stay unless new ones cannot be mended without them. */
    private Kernel mend(Kernel before, Kernel after) {
        Kernel padded = HazardInserter.insert(after, Tolerance.ofAllFaultsIn(before));
        if (Review.firstError(review.newFindings(padded)) == null) return padded;
        return HazardInserter.insert(
                WaitInserter.insert(after, context.scope(), MENDING), Tolerance.ofPrecautionsIgnoredBy(before));
    }

    private void judge(Kernel result) {
        if (context.isIr()) return;
        List<Finding> findings = review.newFindings(result);
        if (findings.isEmpty()) return;
        Finding error = Review.firstError(findings);
        if (error != null && !mayHaveFaults) throw review.rejection(culprit(), error);
        Finding shown = error != null ? error : findings.getFirst();
        String count = Texts.count(findings.size(), error != null ? "new fault" : "new doubt");
        context.warn(
                "check",
                original.name() + " has " + count + "; the first: "
                        + shown.instruction().location() + ": " + shown.message());
    }

    /** The pass after which there has always been a fault. */
    private String culprit() {
        int index = history.size() - 1;
        while (index > 0
                && Review.firstError(review.newFindings(history.get(index - 1).getValue())) != null) index--;
        return history.get(index).getKey();
    }
}
