package dev.wavesmith.isa.program;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that puts no instruction in the code. */
public final class Directive implements Statement {
    /** What it means to the code around it. */
    public enum Kind {
        /** Line and frame information, which instructions may cross. */
        DEBUG,
        /** A macro's definition or call, or a conditional: the reader has acted on it, and resolved text omits it. */
        EXPANDED,
        /** IR's list of the blocks that follow this one, which are the {@link Directive#arguments}. */
        SUCCESSORS,
        /** In IR, marks a register, its first argument, whose value depends on the path to the block. */
        PHI,
        OTHER
    }

    private final Kind kind;
    private final String name;
    private final List<String> arguments;
    private final @Nullable Span span;

    /** One that was read from assembly, and whose text is that of its span. */
    public Directive(Kind kind, String name, Span span) {
        this.kind = kind;
        this.name = name;
        this.arguments = List.of();
        this.span = span;
    }

    public Directive(Kind kind, String name, List<String> arguments) {
        this.kind = kind;
        this.name = name;
        this.arguments = List.copyOf(arguments);
        this.span = null;
    }

    public Kind kind() {
        return kind;
    }

    /** Its first word, such as {@code .set}. */
    public String name() {
        return name;
    }

    /** Empty if it has a span. */
    public List<String> arguments() {
        return arguments;
    }

    @Override
    public @Nullable Span span() {
        return span;
    }

    @Override
    public String toString() {
        if (span != null) return span.code();
        return arguments.isEmpty() ? name : name + " " + String.join(", ", arguments);
    }
}
