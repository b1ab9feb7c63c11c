package dev.wavesmith.capture;

import dev.wavesmith.sqtt.Decoding;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.token.Family;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/** What one shader engine recorded of one dispatch. */
public interface Trace {
    /** The file, or whatever else tells a user which trace this is. */
    String name();

    /** The number of its dispatch. */
    long dispatch();

    int engine();

    Family family();

    long bytes();

    /** The tokens, unless only a decoded copy is at hand. */
    Optional<MemorySegment> raw();

    Decoding decodeInto(TraceSink sink);
}
