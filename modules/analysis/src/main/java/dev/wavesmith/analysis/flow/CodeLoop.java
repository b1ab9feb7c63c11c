package dev.wavesmith.analysis.flow;

import org.jspecify.annotations.Nullable;

/** A natural loop of a {@link Routine}. */
public final class CodeLoop {
    private final Step header;
    private final @Nullable CodeLoop parent;

    CodeLoop(Step header, @Nullable CodeLoop parent) {
        this.header = header;
        this.parent = parent;
    }

    public Step header() {
        return header;
    }

    public @Nullable CodeLoop parent() {
        return parent;
    }

    /** Whether {@code other} is this loop or lies in it. */
    public boolean encloses(@Nullable CodeLoop other) {
        CodeLoop loop = other;
        while (loop != null && !loop.equals(this)) loop = loop.parent;
        return loop != null;
    }
}
