package dev.wavesmith.check;

/**
 * For each node, the hazard rules whose first instruction may be near enough to its start to matter. A {@link LookBack}
 * leaves its block only for those.
 *
 * <p>The state has a word for each distance: the rules in which an instruction so many ticks back can come first.
 */
final class OpenRules extends Dataflow<long[]> {
    private final Paths paths;
    private final long[] asFirst;
    private final byte[] ticks;
    private final long[] rulesBeyond;
    private final long[] open;

    private OpenRules(Paths paths, long[] asFirst, byte[] ticks, long[] rulesBeyond) {
        super(paths);
        this.paths = paths;
        this.asFirst = asFirst;
        this.ticks = ticks;
        this.rulesBeyond = rulesBeyond;
        this.open = new long[paths.graph().size()];
    }

    /** @param rulesBeyond for each distance, the rules that can ask for more */
    static long[] atStarts(Paths paths, long[] asFirst, byte[] ticks, long[] rulesBeyond) {
        OpenRules flow = new OpenRules(paths, asFirst, ticks, rulesBeyond);
        flow.solve();
        return flow.open;
    }

    @Override
    long[] initial(int root) {
        return new long[rulesBeyond.length];
    }

    @Override
    long[] copy(long[] state) {
        return state.clone();
    }

    @Override
    boolean join(long[] state, long[] other) {
        long added = 0;
        for (int distance = 0; distance < state.length; distance++) {
            added |= other[distance] & ~state[distance];
            state[distance] |= other[distance];
        }
        return added != 0;
    }

    @Override
    void flowThrough(int node, long[] state) {
        for (long rules : state) open[node] |= rules;
        int start = paths.start(node);
        int length = 0;
        for (int at = paths.end(node) - 1; at >= start && length < state.length; at--) length += ticks[at];
        for (int distance = state.length - 1; distance >= 0; distance--) {
            state[distance] = distance < length ? 0 : state[distance - length] & rulesBeyond[distance];
        }
        int distance = 0;
        for (int at = paths.end(node) - 1; at >= start && distance < state.length; distance += ticks[at--]) {
            state[distance] |= asFirst[at] & rulesBeyond[distance];
        }
    }
}
