package dev.wavesmith.isa.program;

import org.jspecify.annotations.Nullable;

/** UTF-8 text that statements were read from: a file, or what one call of a macro expands to. */
public final class Source {
    private final String file;
    private final byte[] text;
    private final @Nullable Statement expandedFrom;

    public Source(String file, byte[] text, @Nullable Statement expandedFrom) {
        this.file = file;
        this.text = text;
        this.expandedFrom = expandedFrom;
    }

    /** For a macro, the file that defines it. */
    public String file() {
        return file;
    }

    public byte[] text() {
        return text;
    }

    /** The macro call, repeat or include in the main file that led here; null for the main file itself. */
    public @Nullable Statement expandedFrom() {
        return expandedFrom;
    }
}
