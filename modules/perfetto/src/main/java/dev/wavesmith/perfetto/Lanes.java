package dev.wavesmith.perfetto;

import java.util.BitSet;
import java.util.PriorityQueue;

/** Spreads slices that may overlap over as few tracks as possible. Each goes to the first lane that is free. */
public final class Lanes {
    private record Taken(long until, int lane) implements Comparable<Taken> {
        @Override
        public int compareTo(Taken other) {
            return Long.compare(until, other.until);
        }
    }

    private final PriorityQueue<Taken> taken = new PriorityQueue<>();
    private final BitSet busy = new BitSet();

    /** The lane of a slice, counted from 0. Slices must come in the order of their starts. */
    public int place(long start, long end) {
        while (!taken.isEmpty() && taken.element().until() <= start)
            busy.clear(taken.remove().lane());
        int lane = busy.nextClearBit(0);
        busy.set(lane);
        taken.add(new Taken(end, lane));
        return lane;
    }
}
