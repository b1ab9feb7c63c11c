package dev.wavesmith.ireeprof;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Metadata.ClockRecord;
import dev.wavesmith.ireeprof.Metadata.DeviceRecord;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a bundle says about one device's clock. */
public final class ClockSamples {
    private long statedRate;
    private long count;
    private long unaligned;
    private long leastUncertainty = Long.MAX_VALUE;
    private long mostUncertainty;
    private @Nullable Entry first;
    private @Nullable Entry last;
    private Clock clock = Clock.UNKNOWN;

    ClockSamples() {}

    void addDevice(Entry device) {
        long rate = DeviceRecord.tickRate(device);
        if (rate != 0) statedRate = rate;
        clock = fit(ClockSamples::cpuTime);
    }

    void addSample(Entry sample) {
        last = sample.snapshot();
        if (count++ == 0) first = last;
        if (sample.is(ClockRecord.UNALIGNED)) unaligned++;
        if (sample.is(ClockRecord.HAS_BRACKET) && sample.get(ClockRecord.END) >= sample.get(ClockRecord.BEGIN)) {
            long uncertainty = sample.get(ClockRecord.END) - sample.get(ClockRecord.BEGIN);
            leastUncertainty = Math.min(leastUncertainty, uncertainty);
            mostUncertainty = Math.max(mostUncertainty, uncertainty);
        }
        clock = fit(ClockSamples::cpuTime);
    }

    public long count() {
        return count;
    }

    /** The number of samples whose tick is not on the counter that times the events. */
    public long unaligned() {
        return unaligned;
    }

    public long leastUncertainty() {
        return leastUncertainty == Long.MAX_VALUE ? 0 : leastUncertainty;
    }

    public long mostUncertainty() {
        return mostUncertainty;
    }

    /** The fit of the first and last samples' CPU timestamps; failing that, the rate that the device states. */
    public Clock clock() {
        return clock;
    }

    /** Like {@link #clock}, but samples without CPU timestamps count with the host times around them. */
    public Clock bestClock() {
        boolean hasCpuTimes = first != null && last != null && cpuTime(first) >= 0 && cpuTime(last) >= 0;
        return hasCpuTimes ? clock : fit(ClockSamples::hostTime);
    }

    /** The time of a tick on the clock of the host's own events, or {@link Clock#NO_TIME}. */
    public LongUnaryOperator toHostTime() {
        if (first == null || unaligned > 0 || !first.is(ClockRecord.HAS_TICK) || hostTime(first) < 0) {
            return _ -> Clock.NO_TIME;
        }
        Clock fit = fit(ClockSamples::hostTime);
        long baseTick = first.get(ClockRecord.TICK);
        long baseTime = hostTime(first);
        return tick -> fit.timeOf(tick, baseTick, baseTime);
    }

    /** Whether the first sample was taken by {@code start}, and the last one no earlier than {@code end}. */
    public boolean covers(long start, long end) {
        return first != null
                && last != null
                && haveTicks(first, last)
                && !Unsigned.isLess(start, first.get(ClockRecord.TICK))
                && !Unsigned.isLess(last.get(ClockRecord.TICK), end);
    }

    private boolean haveTicks(Entry from, Entry to) {
        return count >= 2 && unaligned == 0 && from.is(ClockRecord.HAS_TICK) && to.is(ClockRecord.HAS_TICK);
    }

    private Clock fit(ToLongFunction<Entry> time) {
        if (first == null || last == null || !haveTicks(first, last)) return Clock.ofRate(statedRate);
        long from = time.applyAsLong(first);
        long to = time.applyAsLong(last);
        if (from < 0 || to <= from || !Unsigned.isLess(first.get(ClockRecord.TICK), last.get(ClockRecord.TICK))) {
            return Clock.ofRate(statedRate);
        }
        return new Clock(last.get(ClockRecord.TICK) - first.get(ClockRecord.TICK), to - from, first, last);
    }

    private static long cpuTime(Entry sample) {
        return sample.is(ClockRecord.HAS_CPU_TIME) ? sample.get(ClockRecord.CPU_TIME) : Clock.NO_TIME;
    }

    private static long hostTime(Entry sample) {
        long begin = sample.get(ClockRecord.BEGIN);
        long end = sample.get(ClockRecord.END);
        return sample.is(ClockRecord.HAS_BRACKET) && begin >= 0 && end >= begin ? (begin + end) >>> 1 : Clock.NO_TIME;
    }
}
