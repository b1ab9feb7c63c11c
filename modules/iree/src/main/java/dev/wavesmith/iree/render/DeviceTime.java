package dev.wavesmith.iree.render;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Clock;

/** Puts a device's ticks on the host's timeline, along the line through its lowest and its highest clock sample. */
final class DeviceTime {
    private Clock statedClock = Clock.UNKNOWN;
    private boolean sampled;
    private long firstTick;
    private long firstTime;
    private long lastTick;
    private long lastTime;

    /** The middle of the host times that were read around a sample, or {@link Clock#NO_TIME}. */
    static long midpoint(JsonRow sample) {
        if (sample.has("host_time_begin_ns") && sample.has("host_time_end_ns")) {
            return midpoint(sample.number("host_time_begin_ns"), sample.number("host_time_end_ns"));
        }
        return sample.has("host_time_ns") ? sample.number("host_time_ns") : Clock.NO_TIME;
    }

    /** Rounded down, without overflow. */
    static long midpoint(long a, long b) {
        return (a & b) + ((a ^ b) >> 1);
    }

    boolean isSampled() {
        return sampled;
    }

    void setRate(long ticksPerSecond) {
        statedClock = Clock.ofRate(ticksPerSecond);
    }

    void addSample(JsonRow sample) {
        long time = midpoint(sample);
        if (time == Clock.NO_TIME || !sample.has("device_tick")) return;
        long tick = sample.number("device_tick");
        if (!sampled || Unsigned.isLess(tick, firstTick)) {
            firstTick = tick;
            firstTime = time;
        }
        if (!Unsigned.isLess(tick, lastTick)) {
            lastTick = tick;
            lastTime = time;
        }
        sampled = true;
    }

    /** With one sample and no stated rate, a tick is drawn as a nanosecond. */
    long hostTime(long tick) {
        if (firstTick == lastTick)
            return (statedClock.isKnown() ? statedClock : Clock.HOST).timeOf(tick, firstTick, firstTime);
        if (lastTime < firstTime) return Clock.NO_TIME;
        return new Clock(lastTick - firstTick, lastTime - firstTime, null, null).timeOf(tick, firstTick, firstTime);
    }
}
