package dev.wavesmith.iree.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row's format, compiled into steps. Each step writes some fixed bytes and then one value. */
final class Template<T> {
    /**
     * @param field the value if it is a stored one
     * @param skipTo for a step that opens a section, the step at which to go on if {@code value} does not hold; else 0
     */
    @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
    private record Step<T>(
            byte[] literal, @Nullable Field field, @Nullable Value<T> value, int skipTo) {}

    private final Step<T>[] steps;
    private final @Nullable Function<T, Entry> record;
    private final boolean json;

    @SuppressWarnings("unchecked")
    private Template(List<Step<T>> steps, @Nullable Function<T, Entry> record, boolean json) {
        this.steps = (Step<T>[]) steps.toArray(new Step<?>[0]);
        this.record = record;
        this.json = json;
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

    void print(T row, TextBuffer out) {
        Entry entry = record == null ? null : record.apply(row);
        for (int next = 0; next < steps.length; ) {
            Step<T> step = steps[next++];
            out.append(step.literal);
            if (step.field != null) {
                long number = Objects.requireNonNull(entry).get(step.field);
                if (step.skipTo != 0) next = number == 0 ? step.skipTo : next;
                else if (step.field.type() == Field.Type.SIGNED) out.append(number);
                else out.appendUnsigned(number);
            } else if (step.skipTo != 0) {
                if (step.value == null || !step.value.holds(row)) next = step.skipTo;
            } else if (step.value != null) {
                step.value.print(row, out, json);
            }
        }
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
            if (value instanceof Value.Stored<T>(Field array) && array.count() > 1) {
                for (int i = 0; i < array.count(); i++) {
                    literal(i == 0 ? "[" : ",").step(new Value.Stored<>(array.element(i)));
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
                steps.set(index, new Step<>(opener.literal, opener.field, opener.value, steps.size()));
            }
            if (!tag.equals("/")) openSections.push(steps.size() - 1);
            return true;
        }

        Template<T> finish(boolean json) {
            step(null);
            return new Template<>(steps, columns.record(), json);
        }

        private void step(@Nullable Value<T> value) {
            Field field = value instanceof Value.Stored<T>(Field stored) ? stored : null;
            steps.add(new Step<>(pending.toString().getBytes(UTF_8), field, value, 0));
            pending.setLength(0);
        }
    }
}
