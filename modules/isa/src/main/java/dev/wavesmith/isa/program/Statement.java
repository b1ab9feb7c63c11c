package dev.wavesmith.isa.program;

import org.jspecify.annotations.Nullable;

/** One line's worth of a program. {@code toString} gives assembly. Statements are equal only to themselves. */
public sealed interface Statement permits Instruction, Label, Directive {
    /** Null for a statement that a pass made. */
    @Nullable
    Span span();

    default String file() {
        Span span = span();
        return span == null ? "(inserted)" : span.source().file();
    }

    /** From 1; inside a macro, the line of its body. 0 for a statement that a pass made. */
    default int line() {
        Span span = span();
        return span == null ? 0 : span.line();
    }

    /** As {@code file:line}. */
    default String location() {
        return span() == null ? file() : file() + ":" + line();
    }

    /** The macro call, repeat or include in the main file that produced this statement, if any. */
    default @Nullable Statement expandedFrom() {
        Span span = span();
        return span == null ? null : span.source().expandedFrom();
    }
}
