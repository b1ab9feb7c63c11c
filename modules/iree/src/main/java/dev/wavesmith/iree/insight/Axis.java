package dev.wavesmith.iree.insight;

import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.ClockSamples;
import java.util.function.LongUnaryOperator;

/** A device's times, in the best terms that the bundle allows: the host's, nanoseconds of its own, or ticks. */
public final class Axis {
    static final Axis HOST = new Axis(true, Unit.NANOS, Clock.HOST, time -> time);

    private final boolean host;
    private final Unit unit;
    private final Clock clock;
    private final LongUnaryOperator time;

    private Axis(boolean host, Unit unit, Clock clock, LongUnaryOperator time) {
        this.host = host;
        this.unit = unit;
        this.clock = clock;
        this.time = time;
    }

    /** @param tick that of any of the device's events */
    static Axis of(ClockSamples samples, long tick) {
        Clock clock = samples.bestClock();
        if (!clock.isKnown()) return new Axis(false, Unit.TICKS, Clock.HOST, ticks -> ticks);
        LongUnaryOperator toHost = samples.toHostTime();
        boolean host = toHost.applyAsLong(tick) >= 0;
        return new Axis(host, Unit.NANOS, clock, host ? toHost : clock::nanos);
    }

    /** Whether times can be compared with those of the host's events. */
    public boolean isHost() {
        return host;
    }

    public Unit unit() {
        return unit;
    }

    /** Negative if the tick has no place on this axis. */
    long time(long tick) {
        return time.applyAsLong(tick);
    }

    long duration(long ticks) {
        return Math.max(0, clock.nanos(ticks));
    }
}
