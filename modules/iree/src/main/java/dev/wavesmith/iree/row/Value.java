package dev.wavesmith.iree.row;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Field;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Where a column's value comes from, and how it is written. */
sealed interface Value<T> {
    /** How the 64 bits of a {@link Bits} value read. */
    enum Form {
        UNSIGNED,
        SIGNED,
        FLAG,
        /** A code of the value's field, shown by its name. */
        LABEL,
        /** A double. */
        DECIMAL
    }

    /** The same column, of a row that has this one's as a part. */
    <W> Value<W> within(Function<W, T> part);

    /** Whether a section that depends on this column is printed. */
    boolean holds(T row, @Nullable Entry record);

    /** A value that is either a {@code field} of the row's record, or {@code computed}. */
    record Bits<T>(
            Form form, @Nullable Field field, @Nullable ToLongFunction<T> computed, int places) implements Value<T> {
        static <T> Bits<T> stored(Form form, Field field) {
            return new Bits<>(form, field, null, 0);
        }

        static <T> Bits<T> computed(Form form, ToLongFunction<T> value) {
            return new Bits<>(form, null, value, 0);
        }

        long of(T row, @Nullable Entry record) {
            return computed != null
                    ? computed.applyAsLong(row)
                    : Objects.requireNonNull(record).get(Objects.requireNonNull(field));
        }

        @Override
        public <W> Value<W> within(Function<W, T> part) {
            ToLongFunction<T> value = Objects.requireNonNull(computed, "a part has no record of its own");
            return new Bits<>(form, null, whole -> value.applyAsLong(part.apply(whole)), places);
        }

        @Override
        public boolean holds(T row, @Nullable Entry record) {
            return of(row, record) != 0;
        }
    }

    record Text<T>(Columns.Naming<T> value) implements Value<T> {
        @Override
        public <W> Value<W> within(Function<W, T> part) {
            return new Text<>(whole -> value.name(part.apply(whole)));
        }

        @Override
        public boolean holds(T row, @Nullable Entry record) {
            return value.name(row) != null;
        }
    }

    record Written<T>(BiConsumer<T, TextBuffer> writer) implements Value<T> {
        @Override
        public <W> Value<W> within(Function<W, T> part) {
            return new Written<>((whole, out) -> writer.accept(part.apply(whole), out));
        }

        @Override
        public boolean holds(T row, @Nullable Entry record) {
            throw new IllegalStateException("a section cannot depend on a column that writes itself");
        }
    }
}
