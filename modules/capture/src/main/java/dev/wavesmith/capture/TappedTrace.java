package dev.wavesmith.capture;

import dev.wavesmith.sqtt.Decoding;
import dev.wavesmith.sqtt.TeeSink;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.token.Family;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** A trace whose first decoding also feeds a second sink. */
final class TappedTrace implements Trace {
    private final Trace trace;
    private final Function<Trace, ? extends TraceSink> taps;
    private final AtomicBoolean decoded = new AtomicBoolean();

    TappedTrace(Trace trace, Function<Trace, ? extends TraceSink> taps) {
        this.trace = trace;
        this.taps = taps;
    }

    @Override
    public Decoding decodeInto(TraceSink sink) {
        return trace.decodeInto(decoded.getAndSet(true) ? sink : new TeeSink(List.of(sink, taps.apply(trace))));
    }

    @Override
    public String name() {
        return trace.name();
    }

    @Override
    public long dispatch() {
        return trace.dispatch();
    }

    @Override
    public int engine() {
        return trace.engine();
    }

    @Override
    public Family family() {
        return trace.family();
    }

    @Override
    public long bytes() {
        return trace.bytes();
    }

    @Override
    public Optional<MemorySegment> raw() {
        return trace.raw();
    }
}
