package dev.wavesmith.analysis.regions;

import dev.wavesmith.markers.Marker;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How often a point was passed, and for a data marker the values that it carried, as unsigned numbers. */
public final class PointTally {
    /** With more different values than this, only their range and mean are kept. */
    public static final int MOST_VALUES = 1 << 16;

    /** A payload word, and how often it came. */
    public record Value(long value, long count) {}

    private final Marker marker;
    private final SumTable values = new SumTable(1);
    private long count;
    private long words;
    private long sum;
    private long least = Long.MAX_VALUE;
    private long most;

    PointTally(Marker marker) {
        this.marker = marker;
    }

    public String name() {
        return marker.name();
    }

    public long count() {
        return count;
    }

    public boolean hasValues() {
        return words > 0;
    }

    public long least() {
        return least;
    }

    public long most() {
        return most;
    }

    public double mean() {
        return (double) sum / words;
    }

    /** The most frequent first; none if there are too many. */
    public List<Value> values() {
        List<Value> all = new ArrayList<>();
        if (values.size() > MOST_VALUES) return all;
        for (long value : values.keys()) all.add(new Value(value, values.get(value, 0)));
        all.sort(Comparator.comparingLong(Value::count).reversed());
        return all;
    }

    void addPass(int[] payload, int length) {
        count++;
        words += length;
        for (int i = 0; i < length; i++) {
            long value = Integer.toUnsignedLong(payload[i]);
            sum += value;
            least = Math.min(least, value);
            most = Math.max(most, value);
            if (values.size() <= MOST_VALUES) values.add(values.row(value), 0, 1);
        }
    }

    void add(PointTally other) {
        count += other.count;
        words += other.words;
        sum += other.sum;
        least = Math.min(least, other.least);
        most = Math.max(most, other.most);
        if (values.size() <= MOST_VALUES) values.addAll(other.values);
    }
}
