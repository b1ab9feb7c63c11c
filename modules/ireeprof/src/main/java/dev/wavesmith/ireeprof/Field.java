package dev.wavesmith.ireeprof;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named range of bits in a record, or in the frame around it. No value crosses a 64-bit word.
 *
 * @param offset where the value starts, in bits
 * @param count more than 1 for an array
 */
public record Field(
        String name,
        Type type,
        int offset,
        int bits,
        int count,
        boolean inFrame,
        @Nullable Labels labels) {
    /** The value of a 32-bit ordinal, index or status that is absent. */
    public static final long NONE = 0xFFFF_FFFFL;

    public enum Type {
        UNSIGNED,
        SIGNED,
        FLAG,
        /** A number that has {@link Field#labels}. */
        CODE,
        /** The length of text that follows the record's fixed part; see {@link Entry#text}. */
        TEXT
    }

    /** One value of an array. */
    public Field element(int index) {
        return new Field(name, type, offset + Objects.checkIndex(index, count) * bits, bits, 1, inFrame, labels);
    }

    /** The name of one of this field's codes. */
    public Name label(long code) {
        return Objects.requireNonNull(labels, name).name(code);
    }

    long extract(long word) {
        long top = word << (-offset - bits);
        return type == Type.SIGNED ? top >> -bits : top >>> -bits;
    }

    long insert(long word, long value) {
        long mask = -1L >>> -bits << offset;
        return (word & ~mask) | (value << offset & mask);
    }
}
