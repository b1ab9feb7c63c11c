package dev.wavesmith.opt.search;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Journal;
import dev.wavesmith.opt.pass.Pass;
import dev.wavesmith.opt.pass.Scope;
import dev.wavesmith.opt.pipeline.Optimized;
import dev.wavesmith.opt.pipeline.Pipeline;
import dev.wavesmith.opt.pipeline.Watch;
import dev.wavesmith.opt.schedule.Boundary;
import dev.wavesmith.opt.schedule.Regions;
import dev.wavesmith.opt.search.Tuned.Outcome;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.predict.Estimate;
import dev.wavesmith.timing.predict.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Tunes one kernel, hottest part first. Every candidate is made from the original by one checked run of the pipeline,
 * with the parts that have gained so far in scope and all else left as it was written.
 */
public final class Tuner {
    /** The instructions that the searches may simulate for one kernel. Time plays no part, so results repeat. */
    private static final long WORK = 40_000_000;

    private static final int MOST_PARTS = 8;
    /** A part with less of the kernel's time is left alone. */
    private static final double LEAST_SHARE = 0.005;
    /** Without a trace, each loop is taken to go round so often. */
    private static final int ASSUMED_TRIPS = 16;

    /** What the pipeline makes of the original with these parts in these orders. */
    private record Candidate(Set<Integer> parts, Ranking ranking, Optimized optimized, Version version) {}

    /** A part of the original, with the cycles of one pass and how many a wave makes. */
    private record Part(int number, double cycles, double passes) {
        double time() {
            return cycles * passes;
        }
    }

    /** The choice among one part's candidates, each of which must beat the kernel as it was before the part. */
    private final class Contest {
        final int part;
        final Version before = best.version;
        final double start;
        double toBeat;
        Outcome outcome = Outcome.NO_GAIN;

        Contest(int part) {
            this.part = part;
            start = judge.cycles(before, part);
            toBeat = start * (1 - Judge.LEAST_GAIN);
        }

        void enter(Set<Integer> inScope, Ranking ranking, Optimized optimized) {
            Version version = original.rewritten(optimized.kernel());
            double cycles = judge.cycles(version, part);
            if (cycles > toBeat) return;
            Outcome verdict = !judge.survives(before, version, part)
                    ? Outcome.FRAGILE
                    : harmsAnotherLoop(version, start - cycles) ? Outcome.HARMFUL : Outcome.CHANGED;
            if (outcome != Outcome.CHANGED) outcome = verdict;
            if (verdict != Outcome.CHANGED) return;
            best = new Candidate(inScope, ranking, optimized, version);
            toBeat = cycles;
        }

        /**
         * A load that moves may need a wait in a loop that has not changed. An outer loop is rated with one pass of the
         * part, so it may lose what a second pass makes up for.
         */
        boolean harmsAnotherLoop(Version version, double gain) {
            Loop changed = original.loop(part);
            for (Part other : parts) {
                Loop loop = original.loop(other.number);
                if (loop == null || other.number == part) continue;
                boolean repeats =
                        changed != null && loop.contains(changed.header()) && passes(part) >= 2 * other.passes;
                double loss = judge.cycles(version, other.number) - judge.cycles(before, other.number);
                if (loss > (repeats ? gain : 0)) return true;
            }
            return false;
        }
    }

    private final Version original;
    private final Context context;
    private final Timings timings;
    private final Judge judge;
    /** Those that run. */
    private final List<Part> parts = new ArrayList<>();

    private Candidate best;

    /** The kernel must have instructions. */
    public Tuner(Kernel kernel, Context context, Profile profile) {
        this.original = new Version(kernel, profile.withoutRoutes());
        this.context = context;
        this.timings = context.settings().timings(kernel.target());
        this.judge = new Judge(timings);
        this.best = new Candidate(Set.of(), new Ranking(), new Optimized(kernel, kernel, Map.of()), original);
        for (int part = Version.REST; part < kernel.flow().loops().all().size(); part++) {
            if (passes(part) > 0) parts.add(new Part(part, judge.cycles(original, part), passes(part)));
        }
    }

    /** The watch sees only the run of the pipeline that makes the result. */
    public Tuned tune(Watch watch) {
        List<Part> wanted = parts.stream()
                .filter(part -> original.instructions(part.number).stream().anyMatch(context.scope()::allows))
                .sorted(Comparator.comparingDouble(Part::time).reversed())
                .limit(MOST_PARTS)
                .toList();
        double total = wanted.stream().mapToDouble(Part::time).sum();
        Map<Part, Outcome> outcomes = new TreeMap<>(Comparator.comparingInt(Part::number));
        for (Part part : wanted) {
            double share = part.time() / total;
            if (share >= LEAST_SHARE) outcomes.put(part, tune(part.number, (long) (WORK * share)));
        }
        List<Tuned.Gain> gains = new ArrayList<>();
        outcomes.forEach((part, outcome) -> gains.add(new Tuned.Gain(
                Estimate.name(original.flow(), original.loop(part.number)),
                part.cycles,
                judge.cycles(best.version, part.number),
                outcome)));
        if (!best.parts.isEmpty() && !watch.equals(Watch.NONE)) run(best.parts, inOrder(best.ranking), context, watch);
        return new Tuned(best.optimized, original.profile(), gains);
    }

    private double passes(int part) {
        Loop loop = original.loop(part);
        if (loop == null) return 1;
        Profile profile = original.profile();
        return profile.isTraced() ? profile.visits(loop.header()) : Math.pow(ASSUMED_TRIPS, loop.depth());
    }

    private Outcome tune(int part, long work) {
        Ranking settled = best.ranking;
        Set<Integer> inScope = new HashSet<>(best.parts);
        inScope.add(part);
        Proposals proposals = new Proposals(original, part, timings);
        Context quiet = context.with(new Journal());
        Optimized unmoved = run(
                inScope,
                (bare, limited) -> {
                    proposals.see(bare, limited);
                    return inOrder(settled).run(bare, limited);
                },
                quiet,
                Watch.NONE);
        Contest contest = new Contest(part);
        contest.enter(inScope, settled, unmoved);
        Set<Ranking> tried = new HashSet<>();
        for (Supplier<Ranking> stage : proposals.stages(work)) {
            if (judge.isSaturated(best.version, part))
                return contest.outcome == Outcome.CHANGED ? Outcome.CHANGED : Outcome.SATURATED;
            Ranking ranking = settled.with(stage.get());
            if (tried.add(ranking)) contest.enter(inScope, ranking, run(inScope, inOrder(ranking), quiet, Watch.NONE));
        }
        return contest.outcome;
    }

    private static Pass inOrder(Ranking ranking) {
        return (bare, limited) -> Regions.reorder(bare, limited, Boundary.Rules.PIPELINE, ranking::order);
    }

    private Optimized run(Set<Integer> inScope, Pass scheduler, Context outer, Watch watch) {
        Set<Instruction> frozen = new HashSet<>(List.of(original.flow().code()));
        for (int part : inScope) original.instructions(part).forEach(frozen::remove);
        Scope scope = outer.scope().without(frozen);
        return new Pipeline(scheduler).optimize(original.kernel(), outer.with(scope), watch);
    }
}
