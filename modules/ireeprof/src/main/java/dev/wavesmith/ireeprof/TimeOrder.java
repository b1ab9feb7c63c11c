package dev.wavesmith.ireeprof;

import dev.wavesmith.base.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Visits records in the order of their times. Writers flush events late and from several queues, but never far out of
 * order, so slices are sorted one by one and merged; only those whose times overlap are in memory at once.
 */
public final class TimeOrder {
    private static final long SLICE_BYTES = 256 << 10;

    private record Pending(Slice slice, long earliest) {}

    /** The records of one slice by time, and among equal times as in the file. */
    private static final class Run implements Comparable<Run> {
        final Cursor cursor;
        final long[] times;
        final long[] positions;
        int next;

        Run(Cursor cursor, ToLongFunction<Entry> timeOf) {
            this.cursor = cursor;
            LongList found = new LongList();
            LongList places = new LongList();
            while (cursor.next()) {
                long time = timeOf.applyAsLong(cursor);
                if (time < 0) continue;
                found.add(time);
                places.add(cursor.position());
            }
            times = found.toArray();
            Arrays.sort(times);
            positions = new long[times.length];
            // The search finds the same index for equal times, which count down from the last of them.
            int[] free = new int[times.length];
            for (int i = 0; i < times.length; i++) {
                if (i + 1 == times.length || times[i + 1] != times[i]) free[Arrays.binarySearch(times, times[i])] = i;
            }
            for (int i = times.length - 1; i >= 0; i--) {
                positions[free[Arrays.binarySearch(times, found.get(i))]--] = places.get(i);
            }
        }

        @Override
        public int compareTo(Run other) {
            int order = Long.compare(times[next], other.times[other.next]);
            return order != 0 ? order : Long.compare(positions[next], other.positions[other.next]);
        }
    }

    private TimeOrder() {}

    /** Records for which {@code timeOf} is negative are left out. */
    public static void walk(Bundle bundle, BitSet frames, ToLongFunction<Entry> timeOf, Consumer<Entry> visit) {
        PriorityQueue<Run> runs = new PriorityQueue<>();
        for (Pending pending : byEarliest(bundle, frames, timeOf)) {
            drain(runs, pending.earliest() - 1, visit);
            runs.add(new Run(bundle.cursor(pending.slice()), timeOf));
        }
        drain(runs, Long.MAX_VALUE, visit);
    }

    private static List<Pending> byEarliest(Bundle bundle, BitSet frames, ToLongFunction<Entry> timeOf) {
        List<Pending> slices = new ArrayList<>();
        Cursor cursor = bundle.cursor(frames);
        for (Slice slice : bundle.slices(frames, SLICE_BYTES)) {
            long earliest = -1;
            for (cursor.over(slice); cursor.next(); ) {
                long time = timeOf.applyAsLong(cursor);
                if (time >= 0 && (earliest < 0 || time < earliest)) earliest = time;
            }
            if (earliest >= 0) slices.add(new Pending(slice, earliest));
        }
        slices.sort((a, b) -> Long.compare(a.earliest(), b.earliest()));
        return slices;
    }

    private static void drain(PriorityQueue<Run> runs, long until, Consumer<Entry> visit) {
        while (!runs.isEmpty() && runs.element().times[runs.element().next] <= until) {
            Run run = runs.remove();
            visit.accept(run.cursor.seek(run.positions[run.next++]));
            if (run.next < run.times.length) runs.add(run);
        }
    }
}
