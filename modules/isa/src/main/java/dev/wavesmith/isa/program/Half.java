package dev.wavesmith.isa.program;

/** The part of a dword that an operand names: {@code v1}, {@code v1.l} or {@code v1.h}. */
public enum Half {
    WHOLE(""),
    LOW(".l"),
    HIGH(".h");

    private final String suffix;

    Half(String suffix) {
        this.suffix = suffix;
    }

    public String suffix() {
        return suffix;
    }

    public boolean overlaps(Half other) {
        return this == other || this == WHOLE || other == WHOLE;
    }
}
