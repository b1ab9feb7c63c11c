package dev.wavesmith.isa.program;

import dev.wavesmith.base.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What follows an instruction's operands.
 *
 * @param value 1 for a flag; for a list such as {@code op_sel:[0,1]}, bit n is set if element n is not 0
 * @param text the value if it is no plain number: a name, a list, or an expression that could not be evaluated
 */
public record Modifier(
        String name, Shape shape, long value, @Nullable String text) {
    /** How it is written. */
    public enum Shape {
        /** {@code glc} */
        FLAG,
        /** {@code offset:16} */
        VALUE,
        /** {@code vmcnt(0)} */
        FIELD
    }

    public static Modifier flag(String name) {
        return new Modifier(name, Shape.FLAG, 1, null);
    }

    public static Modifier of(String name, long value) {
        return new Modifier(name, Shape.VALUE, value, null);
    }

    public static Modifier of(String name, String text) {
        return new Modifier(name, Shape.VALUE, 0, text);
    }

    public static Modifier field(String name, long value) {
        return new Modifier(name, Shape.FIELD, value, null);
    }

    public static Modifier field(String name, String text) {
        return new Modifier(name, Shape.FIELD, 0, text);
    }

    public String valueText() {
        return text != null ? text : Long.toString(value);
    }

    void printTo(TextBuffer out) {
        out.append(name);
        if (shape == Shape.FLAG) return;
        out.append(shape == Shape.FIELD ? '(' : ':');
        if (text != null) out.append(text);
        else out.append(value);
        if (shape == Shape.FIELD) out.append(')');
    }

    @Override
    public String toString() {
        TextBuffer out = new TextBuffer();
        printTo(out);
        return out.toString();
    }
}
