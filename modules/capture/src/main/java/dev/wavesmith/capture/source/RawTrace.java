package dev.wavesmith.capture.source;

import dev.wavesmith.capture.Fault;
import dev.wavesmith.capture.Finding;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.capture.code.CodeSet;
import dev.wavesmith.sqtt.Decoding;
import dev.wavesmith.sqtt.TraceDecoder;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.TokenScan;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Supplier;

/** A trace as the hardware wrote it. Its tokens are mapped anew for each use, since a capture may have very many. */
public record RawTrace(
        String name, long dispatch, int engine, Family family, long bytes, Supplier<MemorySegment> tokens, CodeSet code)
        implements Trace {
    /** Says what is wrong with bytes in which {@link Header#find} finds no header. */
    public static Finding whyUnreadable(String name, MemorySegment bytes) {
        long size = bytes.byteSize();
        if (size == 0) return new Finding(Fault.EMPTY, name, "the file has no bytes", "");
        if (size < Header.BYTES) return new Finding(Fault.CUT_OFF, name, "it ends inside its header", "");
        if (TokenScan.zeroBytes(bytes) > size / 2) {
            return new Finding(
                    Fault.ZERO_FILLED, name, "it has no header, and is all or mostly zeros", "--att-serialize-all");
        }
        return new Finding(Fault.GARBAGE, name, "not a thread trace: it has no trace header", "");
    }

    @Override
    public Optional<MemorySegment> raw() {
        return Optional.of(tokens.get());
    }

    @Override
    public Decoding decodeInto(TraceSink sink) {
        return new TraceDecoder(tokens.get(), code, sink);
    }
}
