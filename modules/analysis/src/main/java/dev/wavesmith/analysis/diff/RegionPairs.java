package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.explain.Words;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.timing.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pairs two runs' regions, and works out by how much each loop's work has changed. */
final class RegionPairs {
    private static final double LEAST_LIKENESS = 0.4;
    private static final double SAME_SOURCE = 0.2;

    /** Among loops that are equally alike, it favours the one with the same place and as many trips. */
    private static final double TIE_BREAK = 0.01;

    /** Unrolling leaves some iterations to a remainder, so up to this much less or more is the same work. */
    private static final double REMAINDER = 0.15;

    private final KernelRun before;
    private final KernelRun after;
    private final Map<Region, Likeness> mixes = new HashMap<>();

    private RegionPairs(KernelRun before, KernelRun after) {
        this.before = before;
        this.after = after;
    }

    /** In the order after, then those that are gone. {@code scale} applies to all of them. */
    static List<RegionPair> of(KernelRun before, KernelRun after, Scaling scaling, double scale) {
        RegionPairs pairs = new RegionPairs(before, after);
        Map<Region, Region> partners =
                Likeness.pair(before.regions(), after.regions(), LEAST_LIKENESS, pairs::likeness);
        Set<Region> kept = new HashSet<>(partners.values());
        Map<Region, Double> scales = new HashMap<>();
        List<RegionPair> all = new ArrayList<>();
        for (Region region : after.regions()) {
            Region old = partners.get(region);
            double own = old != null && old.loop() != null && scaling == Scaling.WORK
                    ? scale * pairs.workRatio(old, region)
                    : scales.getOrDefault(region.parent(), scale);
            scales.put(region, own);
            Change change = new Change(old == null ? 0 : perWave(old, before), own * perWave(region, after));
            all.add(new RegionPair(old, region, own, change));
        }
        for (Region old : before.regions()) {
            if (!kept.contains(old)) all.add(new RegionPair(old, null, scale, new Change(perWave(old, before), 0)));
        }
        return all;
    }

    private static double perWave(Region region, KernelRun run) {
        return (double) region.cycles().total() / run.waves().count();
    }

    private double likeness(Region old, Region region) {
        if (old.role() != region.role()) return 0;
        if (old.loop() == null) return old.name().equals(region.name()) ? 1 : 0;
        String source = Words.source(old);
        double trips = tripRatio(old, region);
        return mixes.computeIfAbsent(old, each -> new Likeness(each.own()))
                        .to(mixes.computeIfAbsent(region, each -> new Likeness(each.own())))
                + (!source.isEmpty() && source.equals(Words.source(region)) ? SAME_SOURCE : 0)
                + TIE_BREAK * Math.min(trips, 1 / trips)
                + (old.name().equals(region.name()) ? TIE_BREAK / 10 : 0);
    }

    /** A wave's iterations before, for each one after. */
    private double tripRatio(Region old, Region region) {
        return (double) old.iterations()
                * after.waves().count()
                / ((double) region.iterations() * before.waves().count());
    }

    /** A wave's work in a loop before, for each unit of it after. */
    private double workRatio(Region old, Region region) {
        Work was = Work.of(old.all());
        Work is = Work.of(region.all());
        double waves = (double) after.waves().count() / before.waves().count();
        double ratio = tripRatio(old, region);
        if (was.multiplyAdds() > 0 && is.multiplyAdds() > 0) {
            // A loop that only gained or lost a few matrix instructions has become slower or faster.
            double tile = unrolling(
                    (double) was.multiplyAdds() / old.iterations(), (double) is.multiplyAdds() / region.iterations());
            return ratio == 1 && tile == 1 ? 1 : was.multiplyAdds() * waves / is.multiplyAdds();
        }
        if (ratio == 1) return 1;
        was = Work.of(old.own());
        is = Work.of(region.own());
        boolean moves = was.bytes(Unit.VECTOR_MEMORY) > 0 && is.bytes(Unit.VECTOR_MEMORY) > 0;
        double unrolling = unrolling(
                (double) (moves ? was.bytes(Unit.VECTOR_MEMORY) : arithmetic(was)) / old.iterations(),
                (double) (moves ? is.bytes(Unit.VECTOR_MEMORY) : arithmetic(is)) / region.iterations());
        return unrolling != 1 && Math.abs(ratio / unrolling - 1) <= REMAINDER ? 1 : ratio / unrolling;
    }

    private static long arithmetic(Work work) {
        long vector = work.instructions(Unit.VALU) + work.instructions(Unit.TRANSCENDENTAL);
        return vector > 0 ? vector : work.instructions();
    }

    /** The whole number, or its inverse, by which an iteration has grown. */
    private static double unrolling(double was, double is) {
        return is >= was ? Math.rint(is / was) : 1 / Math.rint(was / is);
    }
}
