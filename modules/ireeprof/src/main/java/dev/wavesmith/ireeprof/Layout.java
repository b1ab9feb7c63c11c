package dev.wavesmith.ireeprof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one kind of record, declared in the order of the C struct and aligned as C aligns them. Later versions
 * of the format may add fields at the end, which readers skip.
 */
public final class Layout {
    /** Data after the fixed part, {@code unit} bytes for each that {@code count} says. */
    record Tail(Field count, int unit) {}

    static final Field LENGTH = new Field("record_length", Field.Type.UNSIGNED, 0, Integer.SIZE, 1, false, null);

    private final boolean frame;
    private final List<Field> fields = new ArrayList<>();
    private Tail[] tails = {};
    private int bits;

    private Layout(boolean frame, int bits) {
        this.frame = frame;
        this.bits = bits;
    }

    static Layout ofFrame() {
        return new Layout(true, 0);
    }

    /** A record starts with its own length, in 32 bits. */
    static Layout ofRecord() {
        return new Layout(false, Integer.SIZE);
    }

    public List<Field> fields() {
        return Collections.unmodifiableList(fields);
    }

    public Optional<Field> field(String name) {
        for (Field field : fields) {
            if (field.name().equals(name)) return Optional.of(field);
        }
        return Optional.empty();
    }

    /** The size of the fixed part, in bytes. */
    public int size() {
        return Math.ceilDiv(bits, Long.SIZE) * Long.BYTES;
    }

    Tail[] tails() {
        return tails;
    }

    Field u16(String name) {
        return add(name, Field.Type.UNSIGNED, Short.SIZE, 1, null);
    }

    Field u32(String name) {
        return u32(name, 1);
    }

    Field u32(String name, int count) {
        return add(name, Field.Type.UNSIGNED, Integer.SIZE, count, null);
    }

    Field i32(String name) {
        return add(name, Field.Type.SIGNED, Integer.SIZE, 1, null);
    }

    Field u64(String name) {
        return u64(name, 1);
    }

    Field u64(String name, int count) {
        return add(name, Field.Type.UNSIGNED, Long.SIZE, count, null);
    }

    Field i64(String name) {
        return add(name, Field.Type.SIGNED, Long.SIZE, 1, null);
    }

    Field code(String name, Labels labels) {
        return code(name, Integer.SIZE, labels);
    }

    Field code(String name, int width, Labels labels) {
        return add(name, Field.Type.CODE, width, 1, labels);
    }

    Field text(String name) {
        return counts(add(name, Field.Type.TEXT, Integer.SIZE, 1, null), 1);
    }

    /** Says that {@code count} items of {@code unit} bytes follow the fixed part. */
    Field counts(Field count, int unit) {
        tails = Arrays.copyOf(tails, tails.length + 1);
        tails[tails.length - 1] = new Tail(count, unit);
        return count;
    }

    /** Names one bit of {@code flags}. */
    Field flag(String name, Field flags, int bit) {
        return include(new Field(name, Field.Type.FLAG, flags.offset() + bit, 1, 1, frame, null));
    }

    /** Lists a field that takes no room of its own, such as one of the frame. */
    Field include(Field field) {
        fields.add(field);
        return field;
    }

    /** Passes over 32 bits that are reserved. */
    Layout skip() {
        bits += Integer.SIZE;
        return this;
    }

    private Field add(String name, Field.Type type, int width, int count, @Nullable Labels labels) {
        int offset = Math.ceilDiv(bits, width) * width;
        bits = offset + width * count;
        return include(new Field(name, type, offset, width, count, frame, labels));
    }
}
