package dev.wavesmith.timing.model;

import java.util.List;

/** The blocks that the waves of one run pass through. */
public final class Itinerary {
    private final List<int[]> routes;
    /** The passes of its route that each wave makes on average. */
    private final int passes;

    private final boolean isPooled;

    private Itinerary(List<int[]> routes, int passes, boolean isPooled) {
        this.routes = routes;
        this.passes = passes;
        this.isPooled = isPooled;
    }

    /** The waves take these routes in turn, and each follows its own once. */
    public static Itinerary of(List<int[]> routes) {
        return new Itinerary(routes, 1, false);
    }

    /** Each wave goes round so often. */
    public static Itinerary rounds(int[] iteration, int count) {
        return new Itinerary(List.of(iteration), count, false);
    }

    /**
     * As {@link #rounds}, but the waves draw their iterations from one pool, and so end together. This is a loop's
     * steady state: otherwise the youngest waves, which the others starve, run on alone for long.
     */
    public static Itinerary pooled(int[] iteration, int count) {
        return new Itinerary(List.of(iteration), count, true);
    }

    List<int[]> routes() {
        return routes;
    }

    /** What a wave is sure to get. */
    int ownPasses() {
        return isPooled ? 1 : passes;
    }

    long sharedPasses(int waves) {
        return (long) waves * (passes - ownPasses());
    }
}
