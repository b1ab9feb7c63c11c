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
import java.util.List;
import java.util.function.Supplier;

/**
 * Proposes orders for one part: that of {@code -O2}, the best for a wave that runs alone, and from there the best for
 * all waves together. A lone wave comes first since it is quick to run, and since each stall that goes shows in its time.
 */
final class Proposals {
    private static final int LONE_ITERATIONS = 2;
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

    /** Each goes on from the one before, so call them in order. Together they simulate about {@code work} instructions. */
    List<Supplier<Ranking>> stages(long work) {
        if (orders.isEmpty()) return List.of();
        Search search = new Search(orders);
        int waves = bare.profile().launch().waves();
        long moves = (long) MOST_MOVES_AN_INSTRUCTION * search.size();
        Objective alone = new Objective(bare, part, orders, timings, 1, LONE_ITERATIONS, SLOWNESS);
        int iterations = waves == 1 ? LONE_ITERATIONS : SHARED_ITERATIONS;
        Objective together = new Objective(bare, part, orders, timings, waves, iterations, 1);
        return List.of(
                () -> listed,
                () -> {
                    search.offer(listed, alone);
                    return search.climb(alone, null, moves, work / 2);
                },
                () -> search.climb(together, waves == 1 ? null : alone, moves, work / 2));
    }
}
