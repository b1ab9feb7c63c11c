package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Clock;

/** The count and the times of some spans, in their own unit. Invalid spans are only counted. */
class Timing {
    private long count;
    private long valid;
    private long total;
    private long min = Unsigned.MAX;
    private long max;
    private long firstStart = Unsigned.MAX;
    private long lastEnd;
    private long tiles;
    private long tileTime;

    final void add(boolean isValid, long start, long end) {
        count++;
        if (!isValid) return;
        long duration = end - start;
        valid++;
        total = Unsigned.add(total, duration);
        min = Unsigned.min(min, duration);
        max = Unsigned.max(max, duration);
        firstStart = Unsigned.min(firstStart, start);
        lastEnd = Unsigned.max(lastEnd, end);
    }

    /** Adds span number {@code i} of a run. */
    final void add(SpanRun run, int i) {
        add(run.valid[i], run.starts[i], run.ends[i]);
        if (run.hasTiles && run.valid[i]) addTiles(run.tiles[i], run.tileTimes[i]);
    }

    /** Adds the chosen spans. */
    final void add(SpanRun run) {
        for (int i = 0; i < run.size; i++) add(run, run.chosen[i]);
    }

    final void addTiles(long moreTiles, long moreTime) {
        tiles = Unsigned.add(tiles, moreTiles);
        tileTime = Unsigned.add(tileTime, moreTime);
    }

    final void add(Timing other) {
        count += other.count;
        valid += other.valid;
        total = Unsigned.add(total, other.total);
        min = Unsigned.min(min, other.min);
        max = Unsigned.max(max, other.max);
        firstStart = Unsigned.min(firstStart, other.firstStart);
        lastEnd = Unsigned.max(lastEnd, other.lastEnd);
    }

    /** Adds the same thing's spans from a later part of the bundle. */
    final void merge(Timing later) {
        add(later);
        addTiles(later.tiles, later.tileTime);
    }

    final long count() {
        return count;
    }

    final long valid() {
        return valid;
    }

    final long invalid() {
        return count - valid;
    }

    final long total() {
        return total;
    }

    final long min() {
        return valid == 0 ? 0 : min;
    }

    final long max() {
        return max;
    }

    final double average() {
        return valid == 0 ? 0 : Unsigned.toDouble(total) / (double) valid;
    }

    final long firstStart() {
        return valid == 0 ? 0 : firstStart;
    }

    final long lastEnd() {
        return lastEnd;
    }

    /** The time from the first start to the last end. */
    final long extent() {
        return lastEnd - firstStart();
    }

    final long tiles() {
        return tiles;
    }

    final long tileTime() {
        return tileTime;
    }

    /** Whether there are valid spans, and {@code clock} can give their times in nanoseconds. */
    final boolean hasNanos(Clock clock) {
        return valid != 0 && clock.nanos(total) != Clock.NO_TIME;
    }

    /** One of this timing's durations in nanoseconds, or 0 unless {@link #hasNanos}. */
    final long nanos(Clock clock, long duration) {
        return hasNanos(clock) ? clock.nanos(duration) : 0;
    }

    final double nanosPerTick(Clock clock) {
        return hasNanos(clock) ? clock.nanosPerTick() : 0;
    }
}
