package dev.wavesmith.opt.pipeline;

import dev.wavesmith.check.Finding;
import dev.wavesmith.check.equivalence.Discrepancy;
import dev.wavesmith.check.equivalence.Verdict;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.cleanup.DeadCode;
import dev.wavesmith.opt.cleanup.Repeats;
import dev.wavesmith.opt.flow.Liveness;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Pass;
import dev.wavesmith.opt.schedule.Scheduler;
import dev.wavesmith.opt.state.Clauses;
import dev.wavesmith.opt.state.DelayHints;
import dev.wavesmith.opt.state.RegisterBanks;
import dev.wavesmith.opt.waits.GuardStripper;
import dev.wavesmith.opt.waits.HazardInserter;
import dev.wavesmith.opt.waits.Tolerance;
import dev.wavesmith.opt.waits.WaitInserter;
import dev.wavesmith.opt.waits.WaitPolicy;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * An optimization level. It strips the guards that can be worked out again, cleans up, schedules, and puts in the
 * weakest guards that the new order needs. Then the checker has its say: blocks that it cannot decide on are kept as
 * they were, and the rest is done again.
 */
public final class Pipeline {
    /** Cleans up and redoes the guards, and moves nothing. */
    public static final Pipeline O1 = new Pipeline((kernel, _) -> kernel);

    public static final Pipeline O2 = new Pipeline(Scheduler::improve);

    private static final int MOST_ATTEMPTS = 4;
    private static final String WAITS = "StinkyWaitCntInsertionPass";
    private static final String HAZARDS = "InsertHazardNopPass";
    private static final Set<WaitPolicy> WAIT_POLICY = EnumSet.of(
            WaitPolicy.MEMORY_COUNTERS, WaitPolicy.ALU_COUNTERS, WaitPolicy.DROP_IMPLIED, WaitPolicy.MERGE_FREE_WAITS);

    private final Pass scheduler;

    /** The scheduler gets code without guards, in which the only waits are promises about memory or not understood. */
    public Pipeline(Pass scheduler) {
        this.scheduler = scheduler;
    }

    public Optimized optimize(Kernel kernel, Context context) {
        return optimize(kernel, context, Watch.NONE);
    }

    public Optimized optimize(Kernel kernel, Context context, Watch watch) {
        Keepouts keepouts = new Keepouts(kernel);
        Review review = new Review(kernel, context);
        for (int attempt = 0; attempt < MOST_ATTEMPTS && !keepouts.isAll(); attempt++) {
            Context limited = context.with(keepouts.from(context.scope()));
            List<Step> steps = steps(kernel, context);
            Kernel result = run(steps, kernel, limited, watch);
            if (context.isIr()) return new Optimized(kernel, result, keepouts.reasons());
            List<Discrepancy> discrepancies = review.discrepancies(kernel, result);
            if (discrepancies.stream().anyMatch(found -> found.verdict() == Verdict.DIFFERS)) {
                run(steps, kernel, limited, (pass, _, after, _) -> review.requireSame(pass, kernel, after));
            }
            List<Finding> findings = discrepancies.isEmpty() ? review.newFindings(result) : List.of();
            Finding error = Review.firstError(findings);
            if (error != null) throw review.rejection(isHazard(error, kernel) ? HAZARDS : WAITS, error);
            if (discrepancies.isEmpty() && findings.isEmpty()) return new Optimized(kernel, result, keepouts.reasons());
            retreat(keepouts, discrepancies, findings);
        }
        keepouts.addAll("the check kept finding places that it could not decide");
        return new Optimized(kernel, kernel, keepouts.reasons());
    }

    /** The steps without the checks, for trying schedules out. What is not understood must be out of scope. */
    public Kernel runUnchecked(Kernel kernel, Context context) {
        return run(steps(kernel, context), kernel, context, Watch.NONE);
    }

    private List<Step> steps(Kernel original, Context outer) {
        Tolerance tolerance = Tolerance.ofPrecautionsIgnoredBy(original);
        boolean hadDelays = Arrays.stream(original.flow().code()).anyMatch(DelayHints::isHint);
        Liveness.Readers readers = outer.isIr() ? Liveness.Readers.ANYBODY : Liveness.Readers.CALLER;
        return List.of(
                new Step("RaiseVgprMsbPass", RegisterBanks::raise),
                new Step("StripGuards", (kernel, context) -> GuardStripper.strip(kernel, context.scope())),
                new Step("RedundantMovEliminationPass", Repeats::withinBlocks),
                new Step(
                        "DeadCodeEliminationPass",
                        (kernel, context) -> DeadCode.eliminate(kernel, context.scope(), readers)),
                new Step("StinkyDAGSchedulerPass", scheduler),
                new Step(WAITS, (kernel, context) -> WaitInserter.insert(kernel, context.scope(), WAIT_POLICY)),
                new Step(HAZARDS, (kernel, _) -> HazardInserter.insert(kernel, tolerance)),
                new Step("InsertVgprMsbPass", RegisterBanks::lower),
                new Step("RestoreClauses", (kernel, context) -> Clauses.restore(original, kernel, context.scope())),
                new Step(
                        "InsertDelayAluPass",
                        (kernel, context) -> hadDelays ? DelayHints.insert(kernel, context) : kernel),
                new Step("RestoreSpellings", (kernel, _) -> Spellings.restore(original, kernel)));
    }

    private static Kernel run(List<Step> steps, Kernel original, Context context, Watch watch) {
        Kernel kernel = original;
        for (Step step : steps) kernel = step.run(kernel, context, watch);
        return kernel;
    }

    private static boolean isHazard(Finding finding, Kernel kernel) {
        return Hazards.of(kernel.target(), kernel.waveSize()).all().stream()
                .anyMatch(rule -> rule.name().equals(finding.rule()));
    }

    /** Keeps out of the blocks in doubt, and out of the whole kernel if that has been tried. */
    private static void retreat(Keepouts keepouts, List<Discrepancy> discrepancies, List<Finding> doubts) {
        boolean isNews = false;
        for (Discrepancy found : discrepancies) {
            if (found.oldBlock() != Discrepancy.WHOLE_KERNEL) isNews |= keepouts.add(found.oldBlock(), found.message());
        }
        for (Finding doubt : doubts) {
            for (Instruction involved : Arrays.asList(doubt.instruction(), doubt.producer())) {
                int block = involved == null ? -1 : keepouts.blockOf(involved);
                if (block >= 0) isNews |= keepouts.add(block, doubt.message());
            }
        }
        if (!isNews)
            keepouts.addAll(
                    discrepancies.isEmpty()
                            ? doubts.getFirst().message()
                            : discrepancies.getFirst().message());
    }
}
