package dev.wavesmith.sqtt.code;

import org.jspecify.annotations.Nullable;

/** The instructions of one code object. It is called from several threads. */
public interface CodeImage {
    /** The instruction that starts at {@code vaddr}, or null if there is no code. */
    @Nullable
    CodeLine lineAt(long vaddr);
}
