package dev.wavesmith.iree.report;

import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Metadata.ClockRecord;
import dev.wavesmith.ireeprof.Span;
import java.util.Objects;

/** A device span on the clock of the driver's CPU timestamps. All is 0 that cannot be derived. */
final class DerivedTime {
    boolean available;
    long firstSample;
    long lastSample;
    long start;
    long end;
    long duration;

    void derive(Span span, Entry event, Clock clock) {
        boolean valid = span.isValid(event);
        long from = valid ? clock.cpuTime(span.start(event)) : Clock.NO_TIME;
        long to = valid ? clock.cpuTime(span.end(event)) : Clock.NO_TIME;
        available = from != Clock.NO_TIME && to != Clock.NO_TIME;
        firstSample = available ? Objects.requireNonNull(clock.first()).get(ClockRecord.SAMPLE) : 0;
        lastSample = available ? Objects.requireNonNull(clock.last()).get(ClockRecord.SAMPLE) : 0;
        start = available ? from : 0;
        end = available ? to : 0;
        duration = clock.isFitted() ? end - start : Math.max(clock.nanos(span.duration(event)), 0);
    }
}
