package dev.wavesmith.opt;

import dev.wavesmith.base.InputException;
import dev.wavesmith.opt.cleanup.DeadCode;
import dev.wavesmith.opt.cleanup.Peepholes;
import dev.wavesmith.opt.cleanup.Removals;
import dev.wavesmith.opt.cleanup.Repeats;
import dev.wavesmith.opt.flow.Liveness;
import dev.wavesmith.opt.pass.Pass;
import dev.wavesmith.opt.pipeline.NamedPass;
import dev.wavesmith.opt.pipeline.NamedPass.Effect;
import dev.wavesmith.opt.pipeline.Step;
import dev.wavesmith.opt.schedule.Scheduler;
import dev.wavesmith.opt.state.DelayHints;
import dev.wavesmith.opt.state.MatrixReuse;
import dev.wavesmith.opt.state.RegisterBanks;
import dev.wavesmith.opt.structure.Blocks;
import dev.wavesmith.opt.structure.Ir;
import dev.wavesmith.opt.structure.LoopRemarks;
import dev.wavesmith.opt.structure.TokenCheck;
import dev.wavesmith.opt.structure.UseDefChains;
import dev.wavesmith.opt.structure.Verifier;
import dev.wavesmith.opt.tensile.ClusterBarriers;
import dev.wavesmith.opt.tensile.FirstTrip;
import dev.wavesmith.opt.waits.ExpertMode;
import dev.wavesmith.opt.waits.HazardInserter;
import dev.wavesmith.opt.waits.Tolerance;
import dev.wavesmith.opt.waits.WaitInserter;
import dev.wavesmith.opt.waits.WaitPolicy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The passes that a user can name. */
public final class Passes {
    private static final String UNGUARDED = " is no longer guaranteed, unless a later pass puts the guards back";

    private record Entry(String name, Effect effect, String waiver, Function<PassArguments, Pass> maker) {}

    private static final List<Entry> ALL = List.of(
            plain("CFGBuilderPass", Effect.KEEPS, Blocks::build),
            plain("LongBranchLoweringPass", Effect.KEEPS, Blocks::tagLongBranches),
            new Entry("BuildUseDefChainPass", Effect.KEEPS, "", Passes::useDefChains),
            plain("StinkyBuildImplicitDependencyPass", Effect.KEEPS, Blocks::listImplicitOperands),
            plain("StinkyIRVerifierPass", Effect.KEEPS, Verifier::verify),
            plain("MemTokenConsistencyCheckPass", Effect.KEEPS, TokenCheck::check),
            plain("LoopRegionRemarkPass", Effect.KEEPS, LoopRemarks::remark),
            plain("DumpStinkyModulePass", Effect.KEEPS, Ir::dump),
            new Entry(
                    "StinkyRemoveWaitCntPass",
                    Effect.REMOVES_GUARDS,
                    "that memory operations finish in time" + UNGUARDED,
                    Passes::removeWaits),
            new Entry(
                    "StinkyRemoveNopPass",
                    Effect.REMOVES_GUARDS,
                    "that hazards are covered" + UNGUARDED,
                    _ -> Removals::nops),
            new Entry(
                    "RemoveDelayAluPass",
                    Effect.MOVES,
                    "results stay the same, but the ALU may now stall",
                    _ -> DelayHints::remove),
            new Entry(
                    "RemoveWaitAluPass",
                    Effect.REMOVES_GUARDS,
                    "that code in expert scheduling mode is safe" + UNGUARDED,
                    _ -> Removals::aluWaits),
            new Entry(
                    "RemoveInstructionPass",
                    Effect.ANYTHING,
                    "neither results nor waits are guaranteed; the kernel is good for timing only",
                    Passes::removeInstructions),
            plain(
                    "DeadCodeEliminationPass",
                    Effect.MOVES,
                    (kernel, context) -> DeadCode.eliminate(kernel, context.scope(), Liveness.Readers.ANYBODY)),
            plain("RedundantMovEliminationPass", Effect.MOVES, Repeats::withinBlocks),
            new Entry(
                    "RedundantMovEliminationPass",
                    Effect.MOVES_UNCHECKED,
                    "the check cannot confirm the deletions that rely on earlier blocks",
                    _ -> Repeats::acrossBlocks),
            new Entry(
                    "PeepholeOptimizationPass",
                    Effect.CHANGES_RESULTS,
                    "folded constants round differently, so the same floating-point results are not guaranteed",
                    _ -> Peepholes::fuse),
            plain("StinkyDAGSchedulerPass", Effect.MOVES, Scheduler::interleave),
            plain("SetMatrixReusePass", Effect.KEEPS, MatrixReuse::set),
            new Entry(
                    "RegionClonePass",
                    Effect.CHANGES_RESULTS,
                    "the same results are guaranteed only if the loop's accumulators were to start at 0",
                    _ -> FirstTrip::peel),
            new Entry("StinkyWaitCntInsertionPass", Effect.GUARDS, "", Passes::insertWaits),
            new Entry("InsertWaitAluPass", Effect.GUARDS, "", Passes::insertAluWaits),
            plain("InsertDelayAluPass", Effect.KEEPS, DelayHints::insert),
            plain("InsertVgprMsbPass", Effect.GUARDS, RegisterBanks::lower),
            plain("RaiseVgprMsbPass", Effect.GUARDS, RegisterBanks::raise),
            new Entry(
                    "InsertClusterBarrierPass",
                    Effect.CHANGES_RESULTS,
                    "the kernel is guaranteed to end only if all workgroups of a cluster take the same path",
                    Passes::clusterBarriers),
            new Entry("InsertHazardNopPass", Effect.GUARDS, "", Passes::insertNops),
            new Entry(
                    "StinkyUnreachableBlockElimPass",
                    Effect.ANYTHING,
                    "code that is entered only from outside the kernel is not guaranteed to be there",
                    _ -> Blocks::removeUnreachable));

    private Passes() {}

    public static List<String> names() {
        return ALL.stream().map(Entry::name).distinct().toList();
    }

    /** The steps of {@code Name} or {@code Name=a,k=v}. */
    public static List<NamedPass> parse(String request) {
        String[] parts = request.split("=", 2);
        PassArguments arguments = new PassArguments(parts[0], parts.length > 1 ? parts[1] : "");
        List<NamedPass> steps = new ArrayList<>();
        for (Entry entry : ALL) {
            if (entry.name().equals(parts[0]))
                steps.add(new NamedPass(
                        new Step(entry.name(), entry.maker().apply(arguments)), entry.effect(), entry.waiver()));
        }
        if (steps.isEmpty()) throw new InputException("Unknown pass '" + parts[0] + "'; --list-passes names them all");
        arguments.requireAllTaken();
        return steps;
    }

    private static Entry plain(String name, Effect effect, Pass pass) {
        return new Entry(name, effect, "", _ -> pass);
    }

    private static Pass useDefChains(PassArguments arguments) {
        boolean includesTokens = arguments.flag("includePseudo");
        boolean keepsOld = arguments.flag("noClearExisting");
        return (kernel, context) -> UseDefChains.build(kernel, context, includesTokens, keepsOld);
    }

    private static Pass removeWaits(PassArguments arguments) {
        Removals.Counters counters = new Removals.Counters(arguments.flag("removeXcnt"), arguments.flag("keepTensor"));
        // Scalar loads' waits can always be put back, so they always go.
        arguments.flag("removeKmcnt");
        return (kernel, context) -> Removals.counterWaits(kernel, context, counters);
    }

    private static Pass removeInstructions(PassArguments arguments) {
        List<String> mnemonics = arguments.list("mnemonics");
        return (kernel, context) -> Removals.instructions(kernel, context, mnemonics);
    }

    private static Pass insertWaits(PassArguments arguments) {
        // Leaving back edges out would lose waits, so they always count.
        arguments.flag("enableLoopCarriedTokenDeps");

        return (kernel, context) -> {
            Set<WaitPolicy> policy =
                    EnumSet.of(WaitPolicy.MEMORY_COUNTERS, WaitPolicy.ORDER_MEMORY, WaitPolicy.MERGE_FREE_WAITS);
            if (context.settings().waves() == 1) policy.add(WaitPolicy.SINGLE_WAVE);
            return WaitInserter.insert(kernel, context.scope(), policy);
        };
    }

    private static Pass insertAluWaits(PassArguments arguments) {
        boolean tracksSources = arguments.flag("enableESM2TrackValuVsrc");
        return (kernel, context) -> ExpertMode.insert(kernel, context, tracksSources);
    }

    private static Pass insertNops(PassArguments arguments) {
        boolean isRequiredOnly = arguments.flag("requiredOnly");
        return (kernel, _) ->
                HazardInserter.insert(kernel, isRequiredOnly ? Tolerance.ofAllPrecautions() : Tolerance.none());
    }

    /** StinkyTofu reads these two only in rules that it has switched off. */
    private static Pass clusterBarriers(PassArguments arguments) {
        arguments.acceptNumber("PrefetchGlobalRead");
        arguments.acceptNumber("PrefetchLocalRead");
        return ClusterBarriers::insert;
    }
}
