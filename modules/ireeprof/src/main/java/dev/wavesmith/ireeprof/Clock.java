package dev.wavesmith.ireeprof;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Metadata.ClockRecord;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Turns a device's ticks into nanoseconds: {@code tickSpan} of them last {@code nanoSpan}.
 *
 * @param first the first of the two samples that the clock was fitted to; null if only the rate is known
 */
public record Clock(
        long tickSpan,
        long nanoSpan,
        @Nullable Entry first,
        @Nullable Entry last) {
    public static final Clock UNKNOWN = new Clock(0, 0, null, null);
    /** The host's own clock, whose ticks are nanoseconds. */
    public static final Clock HOST = new Clock(1, 1, null, null);
    /** The result when the rate is unknown, or the time does not fit in 63 bits. */
    public static final long NO_TIME = Long.MIN_VALUE;

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    public static Clock ofRate(long ticksPerSecond) {
        return ticksPerSecond == 0 ? UNKNOWN : new Clock(ticksPerSecond, NANOS_PER_SECOND, null, null);
    }

    public boolean isKnown() {
        return tickSpan != 0;
    }

    /** Whether the clock comes from two samples, which also tie its ticks to the host's time. */
    public boolean isFitted() {
        return first != null;
    }

    public double nanosPerTick() {
        return isKnown() ? Unsigned.toDouble(nanoSpan) / Unsigned.toDouble(tickSpan) : 0;
    }

    public double ticksPerSecond() {
        return isKnown() ? NANOS_PER_SECOND / nanosPerTick() : 0;
    }

    /** A duration, rounded exactly to the nearest nanosecond, or {@link #NO_TIME}. */
    public long nanos(long ticks) {
        if (!isKnown()) return NO_TIME;
        double estimate = (double) ticks * nanoSpan / tickSpan;
        if (ticks < 0 || nanoSpan < 0 || tickSpan >>> 60 != 0 || estimate >= 0x1p50) return bigNanos(ticks);
        // The estimate is off by 2 at most, so the remainder is right although the products overflow.
        long nanos = (long) estimate;
        long remainder = ticks * nanoSpan + tickSpan / 2 - nanos * tickSpan;
        for (; remainder < 0; remainder += tickSpan) nanos--;
        for (; remainder >= tickSpan; remainder -= tickSpan) nanos++;
        return nanos;
    }

    /** The time of a tick on the clock of the driver's CPU timestamps, or {@link #NO_TIME}. */
    public long cpuTime(long tick) {
        return first == null ? NO_TIME : timeOf(tick, first.get(ClockRecord.TICK), first.get(ClockRecord.CPU_TIME));
    }

    /** The time of {@code tick}, given that of {@code baseTick}, or {@link #NO_TIME}. */
    public long timeOf(long tick, long baseTick, long baseTime) {
        boolean later = Long.compareUnsigned(tick, baseTick) >= 0;
        long nanos = nanos(later ? tick - baseTick : baseTick - tick);
        long time = later ? baseTime + nanos : baseTime - nanos;
        boolean overflow = later ? time < baseTime : time > baseTime;
        return nanos == NO_TIME || overflow ? NO_TIME : time;
    }

    private long bigNanos(long ticks) {
        BigInteger nanos = Unsigned.toBig(ticks)
                .multiply(Unsigned.toBig(nanoSpan))
                .add(Unsigned.toBig(tickSpan >>> 1))
                .divide(Unsigned.toBig(tickSpan));
        return nanos.bitLength() < Long.SIZE ? nanos.longValue() : NO_TIME;
    }
}
