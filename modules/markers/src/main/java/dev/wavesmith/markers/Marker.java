package dev.wavesmith.markers;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an id stands for.
 *
 * @param location {@code file:line}, or an inlining chain of them joined by {@code " -> "}, innermost first; or empty
 * @param payloadWords how many raw words follow the marker in its wave's stream
 * @param accessBytes for an address trace, the bytes that each lane moves; 0 if that is not known
 */
public record Marker(Kind kind, String name, String location, int payloadWords, int accessBytes) {
    /** The kinds, each with the letter that starts its funcmap row. */
    public enum Kind {
        FUNCTION('F'),
        SCOPE('U'),
        POINT('P');

        public final char letter;

        Kind(char letter) {
            this.letter = letter;
        }
    }

    public static Marker function(String name, String location) {
        return new Marker(Kind.FUNCTION, name, location, 0, 0);
    }

    public static Marker scope(String name) {
        return new Marker(Kind.SCOPE, name, "", 0, 0);
    }

    public static Marker point(String name, int payloadWords) {
        return new Marker(Kind.POINT, name, "", payloadWords, 0);
    }

    public static Marker address(AddressTrace trace, String location, int accessBytes) {
        return new Marker(Kind.POINT, trace.markerName(), location, trace.payloadWords(), accessBytes);
    }

    // Written out, since the pass looks a marker up at each of its sites, and a record's own methods start slowly.
    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Marker that
                && kind == that.kind
                && name.equals(that.name)
                && location.equals(that.location)
                && payloadWords == that.payloadWords
                && accessBytes == that.accessBytes;
    }

    /** The layout of the payload, if this marker heads an address trace. */
    public Optional<AddressTrace> addressTrace() {
        return kind == Kind.POINT ? AddressTrace.of(name, payloadWords) : Optional.empty();
    }
}
