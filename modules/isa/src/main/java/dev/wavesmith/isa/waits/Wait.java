package dev.wavesmith.isa.waits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The values that some counters must fall to before a wave goes on. Immutable. */
public final class Wait {
    /** The limit of a counter that is not waited on; more than any counter holds. */
    public static final int NO_LIMIT = Byte.MAX_VALUE;

    public static final Wait NONE = new Wait(unlimited());

    private final byte[] limits;

    private Wait(byte[] limits) {
        this.limits = limits;
    }

    public static Wait of(Counter counter, int limit) {
        return NONE.with(counter, limit);
    }

    public int limit(Counter counter) {
        return limits[counter.ordinal()];
    }

    public boolean has(Counter counter) {
        return limit(counter) != NO_LIMIT;
    }

    public boolean isNone() {
        return Arrays.equals(limits, NONE.limits);
    }

    /** The counters that it waits on. */
    public List<Counter> counters() {
        List<Counter> counters = new ArrayList<>();
        for (Counter counter : Counter.ALL) {
            if (has(counter)) counters.add(counter);
        }
        return counters;
    }

    /** Replaces the limit of one counter. */
    public Wait with(Counter counter, int limit) {
        byte[] changed = limits.clone();
        changed[counter.ordinal()] = (byte) Math.min(limit, NO_LIMIT);
        return new Wait(changed);
    }

    /** Waits for both. */
    public Wait and(Wait other) {
        byte[] both = limits.clone();
        for (int i = 0; i < both.length; i++) both[i] = (byte) Math.min(both[i], other.limits[i]);
        return new Wait(both);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Wait that && Arrays.equals(limits, that.limits);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(limits);
    }

    @Override
    public String toString() {
        return counters().stream()
                .map(counter -> counter + "(" + limit(counter) + ")")
                .toList()
                .toString();
    }

    private static byte[] unlimited() {
        byte[] limits = new byte[Counter.ALL.size()];
        Arrays.fill(limits, (byte) NO_LIMIT);
        return limits;
    }
}
