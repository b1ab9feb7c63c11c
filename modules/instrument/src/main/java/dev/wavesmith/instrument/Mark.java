package dev.wavesmith.instrument;

import dev.wavesmith.llvmir.Operand;
import dev.wavesmith.markers.Marker;
import java.util.Optional;

/** What a site writes into the trace. */
sealed interface Mark {
    /** A marker that is known by name, with the flags of its word and perhaps a payload. */
    record Named(Marker marker, int flags, Optional<Operand> payload) implements Mark {}

    /** The end of a named region. */
    record Exit() implements Mark {}

    /** The entry or an exit of a function, with the size that the function had before it was optimized. */
    record FunctionEdge(Marker function, int earlySize, boolean entry) implements Mark {}

    /** A word that the source gives as a number. */
    record Numeric(Operand word, boolean shortForm) implements Mark {}

    /** An address trace. Each has an id of its own. */
    record Address(Marker marker, MemoryAccess access) implements Mark {}
}
