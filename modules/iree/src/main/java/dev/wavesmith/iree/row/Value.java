package dev.wavesmith.iree.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Name;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Where a column's value comes from, and how it is written. */
sealed interface Value<T> {
    void print(T row, TextBuffer out, boolean json);

    /** Whether a section that depends on this column is printed. */
    default boolean holds(T row) {
        throw new IllegalStateException("a section cannot depend on this column");
    }

    /** A number that a record holds, which {@link Template} reads without a call. */
    record Stored<T>(Field field) implements Value<T> {
        @Override
        public void print(T row, TextBuffer out, boolean json) {
            throw new IllegalStateException("the template prints stored values");
        }
    }

    record Count<T>(ToLongFunction<T> value, boolean signed) implements Value<T> {
        @Override
        public void print(T row, TextBuffer out, boolean json) {
            if (signed) out.append(value.applyAsLong(row));
            else out.appendUnsigned(value.applyAsLong(row));
        }

        @Override
        public boolean holds(T row) {
            return value.applyAsLong(row) != 0;
        }
    }

    record Flag<T>(Predicate<T> value) implements Value<T> {
        private static final byte[] TRUE = "true".getBytes(UTF_8);
        private static final byte[] FALSE = "false".getBytes(UTF_8);

        @Override
        public void print(T row, TextBuffer out, boolean json) {
            out.append(value.test(row) ? TRUE : FALSE);
        }

        @Override
        public boolean holds(T row) {
            return value.test(row);
        }
    }

    record Decimal<T>(ToDoubleFunction<T> value, int places) implements Value<T> {
        @Override
        public void print(T row, TextBuffer out, boolean json) {
            Decimals.appendFixed(out, value.applyAsDouble(row), places);
        }
    }

    record Text<T>(Columns.Naming<T> value) implements Value<T> {
        private static final byte[] NULL = "null".getBytes(UTF_8);

        @Override
        public void print(T row, TextBuffer out, boolean json) {
            Name name = value.name(row);
            out.append(name == null ? NULL : json ? name.json() : name.bytes());
        }

        @Override
        public boolean holds(T row) {
            return value.name(row) != null;
        }
    }

    record Written<T>(BiConsumer<T, TextBuffer> writer) implements Value<T> {
        @Override
        public void print(T row, TextBuffer out, boolean json) {
            writer.accept(row, out);
        }
    }

    /** A column of a part of the row. */
    record Part<T, P>(Function<T, P> part, Value<P> value) implements Value<T> {
        @Override
        public void print(T row, TextBuffer out, boolean json) {
            value.print(part.apply(row), out, json);
        }

        @Override
        public boolean holds(T row) {
            return value.holds(part.apply(row));
        }
    }
}
