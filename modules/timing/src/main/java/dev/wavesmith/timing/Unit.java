package dev.wavesmith.timing;

import dev.wavesmith.isa.Kind;

/** Where an instruction goes, as far as a scheduler cares. */
public enum Unit {
    MATRIX,
    VALU,
    LDS,
    VECTOR_MEMORY,
    /** Scalar arithmetic, scalar loads and program control. */
    SCALAR;

    public static Unit of(Kind kind) {
        if (kind == Kind.MATRIX) return MATRIX;
        if (kind.isVectorAlu()) return VALU;
        if (kind == Kind.LDS || kind == Kind.LDS_DIRECT) return LDS;
        return kind.isVectorMemory() ? VECTOR_MEMORY : SCALAR;
    }
}
