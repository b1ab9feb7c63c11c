package dev.wavesmith.opt.search;

import dev.wavesmith.timing.model.Tally;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Hill climbing over the orders of some regions. A move takes one instruction somewhere else, with what depends on it.
 * Most moves start from an instruction that stalls: they put it off, bring what it waits for forward, or pull other
 * work into the gap. A move that changes nothing is kept, since many stalls go only after several.
 */
final class Search {
    private static final long SEED = 1;
    private static final int RATINGS_BETWEEN_TALLIES = 32;
    private static final double GATE_TOLERANCE = 0.01;
    /** A climb gives up once it has spent this share of its work without gaining {@link #PROGRESS}. */
    private static final double PATIENCE = 0.25;

    private static final double PROGRESS = 0.002;

    private record Spot(Order order, int node) {}

    private final List<Order> orders;
    private final Spot[] spots;
    /** The stalls of the spots so far, for drawing one by its share. */
    private final long[] stallsUpTo;

    private final Random random = new Random(SEED);

    Search(List<Order> orders) {
        this.orders = orders;
        this.spots = orders.stream()
                .flatMap(order -> Arrays.stream(order.graph().sourceOrder()).mapToObj(node -> new Spot(order, node)))
                .toArray(Spot[]::new);
        this.stallsUpTo = new long[spots.length];
    }

    int size() {
        return spots.length;
    }

    /** Gives each region the better of its order and another. */
    void offer(Ranking ranking, Objective objective) {
        long least = rate(objective);
        for (Order order : orders) {
            int[] own = order.nodes().clone();
            order.set(ranking.order(order.graph()));
            if (Arrays.equals(own, order.nodes())) continue;
            long cycles = objective.cycles(order);
            if (cycles < least) least = cycles;
            else order.set(own);
            objective.follow(order);
        }
    }

    /**
     * Makes so many moves, or simulates so many instructions if that comes first.
     *
     * @param gate a cheaper objective, by which no move may lose much against the start
     */
    Ranking climb(Objective objective, @Nullable Objective gate, long moves, long work) {
        long least = rate(objective);
        double allowed = gate == null ? 0 : rate(gate) * (1 + GATE_TOLERANCE);
        long spent = 0;
        long tallied = Long.MIN_VALUE;
        long milestone = least;
        long allowance = (long) (PATIENCE * work);
        for (long move = 0; move < moves && spent < Math.min(work, allowance); move++) {
            if (spent >= tallied + RATINGS_BETWEEN_TALLIES * objective.work()) {
                tally(objective);
                spent += objective.work();
                tallied = spent;
            }
            Order order = move();
            if (order == null) continue;
            boolean isIn = gate == null || gate.cycles(order) <= allowed;
            long cycles = isIn ? objective.cycles(order) : Long.MAX_VALUE;
            spent += (gate == null ? 0 : gate.work()) + (isIn ? objective.work() : 0);
            if (cycles <= least) {
                least = cycles;
                if (least < milestone * (1 - PROGRESS)) {
                    milestone = least;
                    allowance = spent + (long) (PATIENCE * work);
                }
                continue;
            }
            order.undo();
            objective.follow(order);
            if (gate != null) gate.follow(order);
        }
        Ranking ranking = new Ranking();
        for (Order order : orders) ranking.put(order.graph(), order.nodes());
        return ranking;
    }

    private long rate(Objective objective) {
        orders.forEach(objective::follow);
        return objective.cycles();
    }

    private void tally(Objective objective) {
        Tally tally = objective.tally();
        long sum = 0;
        for (int i = 0; i < spots.length; i++) {
            sum += tally.stall(spots[i].order.graph().region().start() + spots[i].node);
            stallsUpTo[i] = sum;
        }
    }

    /** Returns the order that it changed, if any. */
    private @Nullable Order move() {
        long stalls = stallsUpTo[spots.length - 1];
        boolean isBlind = stalls == 0 || random.nextInt(4) == 0;
        Spot spot = spots[isBlind ? random.nextInt(spots.length) : holding(random.nextLong(stalls))];
        Order order = spot.order;
        int size = order.nodes().length;
        int slot = order.slot(spot.node);
        int[] needs = order.predecessors(spot.node);
        boolean hasMoved = switch (random.nextInt(5)) {
            case 0 -> order.move(spot.node, slot + distance(size - 1 - slot));
            case 1 -> order.move(spot.node, slot - distance(slot));
            case 2 -> order.move(order.nodes()[slot + distance(size - 1 - slot)], slot);
            case 3 -> order.move(order.nodes()[slot - distance(slot)], slot - random.nextInt(2));
            default -> {
                int needed = needs.length == 0 ? spot.node : needs[random.nextInt(needs.length)];
                yield order.move(needed, order.slot(needed) - distance(order.slot(needed)));
            }
        };
        return hasMoved ? order : null;
    }

    private int holding(long stall) {
        int low = 0;
        int high = spots.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (stallsUpTo[middle] <= stall) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    /** From 1 to {@code most}, with every order of magnitude as likely. */
    private int distance(int most) {
        return Math.min(most, (int) StrictMath.pow(most + 1, random.nextDouble()));
    }
}
