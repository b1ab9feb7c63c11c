package dev.wavesmith.iree.row;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.iree.row.Value.Bits;
import dev.wavesmith.iree.row.Value.Form;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Layout;
import dev.wavesmith.ireeprof.Name;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The named values of a row of type {@code T}, in the order of their declaration. A later column replaces an earlier
 * one of the same name. Numbers are unsigned unless declared signed.
 */
public final class Columns<T> {
    /** Finds a row's text, or null if it has none. */
    @FunctionalInterface
    public interface Naming<T> {
        @Nullable
        Name name(T row);
    }

    private static final int USUAL_PLACES = 3;

    private final Map<String, Value<T>> values = new LinkedHashMap<>();
    private @Nullable Function<T, Entry> record;

    /** The columns of a record's fields. */
    public static Columns<Entry> of(Layout layout) {
        return new Columns<Entry>().stored(layout, entry -> entry);
    }

    /** Starts a row that is printed once, and so can take its values directly with {@code put}. */
    public static Columns<Boolean> single() {
        return new Columns<>();
    }

    /** Adds each field of the row's record. A code gives its label under its name, and its number as NAME_value. */
    public Columns<T> stored(Layout layout, Function<T, Entry> recordOfRow) {
        record = recordOfRow;
        for (Field field : layout.fields()) {
            switch (field.type()) {
                case UNSIGNED -> add(field.name(), Bits.stored(Form.UNSIGNED, field));
                case SIGNED -> add(field.name(), Bits.stored(Form.SIGNED, field));
                case FLAG -> add(field.name(), Bits.stored(Form.FLAG, field));
                case TEXT -> text(field.name(), row -> recordOfRow.apply(row).text(field));
                case CODE -> {
                    add(field.name(), Bits.stored(Form.LABEL, field));
                    add(field.name() + "_value", Bits.stored(Form.UNSIGNED, field));
                }
            }
        }
        return this;
    }

    /** Adds the computed columns of a part of the row, with {@code prefix} before their names. */
    public <P> Columns<T> part(String prefix, Columns<P> columns, Function<T, P> part) {
        columns.values.forEach((name, value) -> add(prefix + name, value.within(part)));
        return this;
    }

    public Columns<T> with(Consumer<Columns<T>> more) {
        more.accept(this);
        return this;
    }

    public Columns<T> count(String name, ToLongFunction<T> value) {
        return add(name, Bits.computed(Form.UNSIGNED, value));
    }

    public Columns<T> signed(String name, ToLongFunction<T> value) {
        return add(name, Bits.computed(Form.SIGNED, value));
    }

    public Columns<T> flag(String name, Predicate<T> value) {
        return add(name, Bits.computed(Form.FLAG, row -> value.test(row) ? 1 : 0));
    }

    public Columns<T> decimal(String name, ToDoubleFunction<T> value) {
        return add(
                name,
                new Bits<>(
                        Form.DECIMAL, null, row -> Double.doubleToRawLongBits(value.applyAsDouble(row)), USUAL_PLACES));
    }

    public Columns<T> text(String name, Naming<T> value) {
        return add(name, new Value.Text<>(value));
    }

    /** Adds a column that writes itself, the same in both formats. */
    public Columns<T> written(String name, BiConsumer<T, TextBuffer> writer) {
        return add(name, new Value.Written<>(writer));
    }

    public Columns<T> put(String name, long value) {
        return count(name, _ -> value);
    }

    public Columns<T> putSigned(String name, long value) {
        return signed(name, _ -> value);
    }

    public Columns<T> put(String name, boolean value) {
        return flag(name, _ -> value);
    }

    public Columns<T> putDecimal(String name, double value) {
        return putDecimal(name, value, USUAL_PLACES);
    }

    public Columns<T> putDecimal(String name, double value, int places) {
        return add(name, new Bits<>(Form.DECIMAL, null, _ -> Double.doubleToRawLongBits(value), places));
    }

    public Columns<T> put(String name, @Nullable Name value) {
        return text(name, _ -> value);
    }

    /** The names so far that do not start with an underscore, which marks a column as one for text alone. */
    public String names() {
        StringBuilder names = new StringBuilder();
        for (String name : values.keySet()) {
            if (!name.startsWith("_")) names.append(name).append(' ');
        }
        return names.toString();
    }

    /** A row whose JSON has all of {@link #names}. */
    public Row<T> row(String type, String text) {
        return row(type, names(), text);
    }

    /**
     * A row in both formats.
     *
     * @param type the JSON's first member
     * @param json the members after it; see {@link Template#json}
     * @param text see {@link Template#text}
     */
    public Row<T> row(String type, String json, String text) {
        return new Row<>(this, "type='" + type + "' " + json, text);
    }

    Value<T> value(String name) {
        Value<T> value = values.get(name);
        if (value == null) throw new IllegalArgumentException("no column is named " + name);
        return value;
    }

    @Nullable
    Function<T, Entry> record() {
        return record;
    }

    private Columns<T> add(String name, Value<T> value) {
        values.put(name, value);
        return this;
    }
}
