package dev.wavesmith.opt.search;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.schedule.Boundary;
import dev.wavesmith.opt.schedule.Regions;
import dev.wavesmith.opt.schedule.Scheduler;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.predict.Routes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Proposes orders for one part: that of {@code -O2}, the best for a wave that runs alone, and from there the best for
 * all waves together. A lone wave comes first since it is quick to run, and since each stall that goes shows in its time.
 */
final class Proposals {
    private static final int LONE_ITERATIONS = 3;
    private static final int SHARED_ITERATIONS = 4;
    private static final double SLOWNESS = 1.25;
    /** More seldom find anything, so small kernels are soon done. */
    private static final int MOST_MOVES_AN_INSTRUCTION = 200;

    private final Version original;
    private final int part;
    private final Timings timings;
    private final List<Order> orders = new ArrayList<>();
    private Ranking listed = new Ranking();
    private Version bare;

    Proposals(Version original, int part, Timings timings) {
        this.original = original;
        this.part = part;
        this.timings = timings;
        this.bare = original;
    }

    /** Takes the regions on the part's likely path from the code that the pipeline's scheduler is given. */
    void see(Kernel stripped, Context context) {
        bare = original.rewritten(stripped);
        orders.clear();
        listed = new Ranking();
        Loop loop = bare.loop(part);
        Routes routes = new Routes(bare.flow(), bare.profile());
        BitSet onPath = new BitSet();
        for (int block : loop == null ? routes.through() : routes.round(loop))
            onPath.set(block, bare.isIn(part, block));
        Regions.reorder(stripped, context, Boundary.Rules.PIPELINE, graph -> {
            if (onPath.get(graph.region().block())) {
                orders.add(new Order(graph));
                listed.put(graph, Scheduler.improve(graph, context.settings()));
            }
            return graph.sourceOrder();
        });
    }

    /** Simulates about {@code work} instructions. */
    Set<Ranking> search(long work) {
        Set<Ranking> found = new LinkedHashSet<>();
        if (orders.isEmpty()) return found;
        Search search = new Search(orders);
        Ranking unmoved = search.ranking();
        found.add(listed);
        int waves = bare.profile().launch().waves();
        Objective alone = new Objective(bare, part, orders, timings, 1, LONE_ITERATIONS, SLOWNESS);
        search.offer(listed, alone);
        long moves = (long) MOST_MOVES_AN_INSTRUCTION * search.size();
        search.climb(alone, null, moves, work / 2);
        found.add(search.ranking());
        Objective together =
                new Objective(bare, part, orders, timings, waves, waves == 1 ? LONE_ITERATIONS : SHARED_ITERATIONS, 1);
        search.climb(together, waves == 1 ? null : alone, moves, work / 2);
        found.add(search.ranking());
        found.remove(unmoved);
        return found;
    }
}
