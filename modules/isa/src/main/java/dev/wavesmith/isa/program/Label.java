package dev.wavesmith.isa.program;

import org.jspecify.annotations.Nullable;

/** A name for a place in the code. */
public final class Label implements Statement {
    private final String name;
    private final String spelling;
    private final boolean opensBlock;
    private final @Nullable Span span;

    public Label(String name, String spelling, @Nullable Span span) {
        this(name, spelling, false, span);
    }

    private Label(String name, String spelling, boolean opensBlock, @Nullable Span span) {
        this.name = name;
        this.spelling = spelling;
        this.opensBlock = opensBlock;
        this.span = span;
    }

    public static Label of(String name) {
        return new Label(name, name, null);
    }

    /** A block's header in IR, which starts a block even if nothing branches to it. */
    public static Label ofBlock(String name, @Nullable Span span) {
        return new Label(name, name, true, span);
    }

    /** Unique in the file, even for a local label such as {@code 1:}. */
    public String name() {
        return name;
    }

    public boolean opensBlock() {
        return opensBlock;
    }

    @Override
    public @Nullable Span span() {
        return span;
    }

    @Override
    public String toString() {
        return spelling + ":";
    }
}
