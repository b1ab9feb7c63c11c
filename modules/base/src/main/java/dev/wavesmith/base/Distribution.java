package dev.wavesmith.base;

import java.util.Arrays;

/**
 * Any number of counts in bounded memory. The sum and the extremes are exact. A quantile is exact below 4,096, and
 * within 0.05% above.
 */
public final class Distribution {
    private static final int PRECISION = 12;
    private static final int CELLS = 3;

    /** An open hash table of buckets: the least value, how many fell in it, and their sum. */
    private long[] table = new long[CELLS * 8];

    private int buckets;
    private long count;
    private long sum;
    private long min = Long.MAX_VALUE;
    private long max;

    public long count() {
        return count;
    }

    public long sum() {
        return sum;
    }

    public double mean() {
        return count == 0 ? 0 : (double) sum / count;
    }

    public long min() {
        return count == 0 ? 0 : min;
    }

    public long max() {
        return max;
    }

    public long median() {
        return quantile(0.5);
    }

    /** The least value that this share of the values do not exceed; 0 if there is none. */
    public long quantile(double share) {
        long[] keys = new long[buckets];
        for (int at = 0, found = 0; at < table.length; at += CELLS) {
            if (table[at + 1] > 0) keys[found++] = table[at];
        }
        Arrays.sort(keys);
        long left = (long) Math.ceil(share * count);
        for (long key : keys) {
            int at = find(key);
            left -= table[at + 1];
            if (left <= 0) return table[at + 2] / table[at + 1];
        }
        return 0;
    }

    /** The values that exceed {@code limit}. */
    public Distribution above(long limit) {
        Distribution part = new Distribution();
        for (int at = 0; at < table.length; at += CELLS) {
            if (table[at + 1] == 0 || table[at] <= limit) continue;
            part.addTo(table[at], table[at + 1], table[at + 2]);
            part.count += table[at + 1];
            part.sum += table[at + 2];
            part.min = Math.min(part.min, table[at]);
            part.max = max;
        }
        return part;
    }

    public void add(long value) {
        int dropped = Math.max(Long.SIZE - Long.numberOfLeadingZeros(value) - PRECISION, 0);
        addTo(value >> dropped << dropped, 1, value);
        count++;
        sum += value;
        min = Math.min(min, value);
        max = Math.max(max, value);
    }

    public void add(Distribution other) {
        addBuckets(other.table);
        count += other.count;
        sum += other.sum;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
    }

    private void addBuckets(long[] from) {
        for (int at = 0; at < from.length; at += CELLS) {
            if (from[at + 1] > 0) addTo(from[at], from[at + 1], from[at + 2]);
        }
    }

    private void addTo(long key, long more, long total) {
        int at = find(key);
        if (table[at + 1] == 0) buckets++;
        table[at] = key;
        table[at + 1] += more;
        table[at + 2] += total;
        if (2 * CELLS * buckets <= table.length) return;
        long[] old = table;
        table = new long[2 * old.length];
        buckets = 0;
        addBuckets(old);
    }

    private int find(long key) {
        int mask = table.length / CELLS - 1;
        int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) & mask;
        while (table[CELLS * slot + 1] > 0 && table[CELLS * slot] != key) slot = (slot + 1) & mask;
        return CELLS * slot;
    }
}
