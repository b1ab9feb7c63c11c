package dev.wavesmith.iree.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row's format, compiled into steps. Each step writes some fixed bytes and then one value. */
final class Template<T> {
    /** @param skipTo for a step that opens a section, the step at which to go on if {@code value} does not hold; else 0 */
    private record Step<T>(String literal, @Nullable Value<T> value, int skipTo) {}

    private final List<Step<T>> steps;
    /** For each step, the next one from it on that opens a section. */
    private final int[] sections;

    private final @Nullable Function<T, Entry> record;
    private final boolean json;

    private Template(List<Step<T>> steps, @Nullable Function<T, Entry> record, boolean json) {
        this.steps = steps;
        this.record = record;
        this.json = json;
        sections = new int[steps.size() + 1];
        sections[steps.size()] = steps.size();
        for (int i = steps.size() - 1; i >= 0; i--) sections[i] = steps.get(i).skipTo != 0 ? i : sections[i + 1];
    }

    /**
     * Compiles text in which {@code {name}} stands for a column's value, and {@code {name=}} for its name, an equals
     * sign and its value. The part from {@code {?name}} to {@code {/}} is printed only if that column is true, not 0
     * and not null; {@code {:}} within it starts the part that is printed otherwise.
     */
    static <T> Template<T> text(Columns<T> columns, String text) {
        Compiler<T> compiler = new Compiler<>(columns);
        int from = 0;
        for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', from)) {
            compiler.literal(text.substring(from, open));
            from = text.indexOf('}', open) + 1;
            String tag = text.substring(open + 1, from - 1);
            if (compiler.section(tag)) continue;
            if (tag.endsWith("=")) compiler.literal(tag.startsWith("_") ? tag.substring(1) : tag);
            compiler.value(tag.endsWith("=") ? tag.substring(0, tag.length() - 1) : tag);
        }
        return compiler.literal(text.substring(from)).finish(false);
    }

    /**
     * Compiles a JSON object from its members, with white space between them: {@code name} for a column under its own
     * name, {@code name=column} for one under another, {@code name='text'} and {@code name=#0} for constants, and
     * <code>name{ ... }</code> for an object. {@code ?name ... /} is a section as in {@link #text}.
     */
    static <T> Template<T> json(Columns<T> columns, String members) {
        Compiler<T> compiler = new Compiler<>(columns);
        String separator = "{";
        for (StringTokenizer tokens = new StringTokenizer(members); tokens.hasMoreTokens(); ) {
            String member = tokens.nextToken();
            if (compiler.section(member)) continue;
            boolean opens = member.endsWith("{");
            if (member.equals("}")) compiler.literal("}");
            else if (opens) compiler.literal(separator + '"' + member.substring(0, member.length() - 1) + "\":");
            else compiler.literal(separator).member(member);
            separator = opens ? "{" : ",";
        }
        return compiler.literal("}").finish(true);
    }

    /** @param lines those that this thread has printed with this template so far */
    void print(T row, List<Line<T>> lines, TextBuffer out) {
        Entry entry = record == null ? null : record.apply(row);
        long shape = 0;
        long bit = 1;
        for (int next = sections[0]; next < steps.size(); bit <<= 1) {
            Step<T> opener = steps.get(next);
            boolean holds = opener.value != null && opener.value.holds(row, entry);
            if (holds) shape |= bit;
            next = sections[holds ? next + 1 : opener.skipTo];
        }
        int found = 0;
        while (found < lines.size() && lines.get(found).shape != shape) found++;
        if (found == lines.size()) lines.add(line(shape));
        lines.get(found).print(row, entry, out);
    }

    private Line<T> line(long shape) {
        List<byte[]> literals = new ArrayList<>();
        List<Value<T>> values = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        long bit = 1;
        for (int next = 0; next < steps.size(); ) {
            Step<T> step = steps.get(next++);
            literal.append(step.literal);
            if (step.skipTo != 0) {
                if ((shape & bit) == 0) next = step.skipTo;
                bit <<= 1;
            } else if (step.value != null) {
                literals.add(literal.toString().getBytes(UTF_8));
                literal.setLength(0);
                values.add(step.value);
            }
        }
        literals.add(literal.toString().getBytes(UTF_8));
        return new Line<>(shape, json, literals, values);
    }

    private static final class Compiler<T> {
        private final Columns<T> columns;
        private final List<Step<T>> steps = new ArrayList<>();
        private final StringBuilder pending = new StringBuilder();
        private final ArrayDeque<Integer> openSections = new ArrayDeque<>();

        Compiler(Columns<T> columns) {
            this.columns = columns;
        }

        Compiler<T> literal(String text) {
            pending.append(text);
            return this;
        }

        void member(String member) {
            int equals = member.indexOf('=');
            String source = member.substring(equals + 1);
            literal('"' + (equals < 0 ? member : member.substring(0, equals)) + "\":");
            if (source.startsWith("'")) literal(source.replace('\'', '"'));
            else if (source.startsWith("#")) literal(source.substring(1));
            else value(source);
        }

        void value(String name) {
            Value<T> value = columns.value(name);
            if (value instanceof Value.Bits<T> stored
                    && stored.field() != null
                    && stored.field().count() > 1) {
                Field array = stored.field();
                for (int i = 0; i < array.count(); i++) {
                    literal(i == 0 ? "[" : ",").step(Value.Bits.stored(stored.form(), array.element(i)));
                }
                literal("]");
            } else {
                step(value);
            }
        }

        /** Handles {@code tag} if it opens, divides or closes a section. */
        boolean section(String tag) {
            boolean opens = tag.startsWith("?");
            if (!opens && !tag.equals(":") && !tag.equals("/")) return false;
            step(opens ? columns.value(tag.substring(1)) : null);
            if (!opens) {
                int index = openSections.pop();
                Step<T> opener = steps.get(index);
                steps.set(index, new Step<>(opener.literal, opener.value, steps.size()));
            }
            if (!tag.equals("/")) openSections.push(steps.size() - 1);
            return true;
        }

        Template<T> finish(boolean json) {
            step(null);
            return new Template<>(steps, columns.record(), json);
        }

        private void step(@Nullable Value<T> value) {
            steps.add(new Step<>(pending.toString(), value, 0));
            pending.setLength(0);
        }
    }
}
