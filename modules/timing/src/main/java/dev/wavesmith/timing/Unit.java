package dev.wavesmith.timing;

import dev.wavesmith.isa.Kind;
import java.util.List;

/** A part of the hardware that waves take turns at. */
public enum Unit {
    MATRIX("matrix pipe"),
    VALU("vector ALU"),
    TRANSCENDENTAL("transcendental unit"),
    /** It also starts scalar loads. */
    SCALAR("scalar ALU"),
    LDS("LDS pipe"),
    VECTOR_MEMORY("vector memory pipe"),
    /** Waits, branches and the like need only their wave's turn. */
    NONE("sequencer");

    public static final List<Unit> ALL = List.of(values());

    private final String label;

    Unit(String label) {
        this.label = label;
    }

    public static Unit of(Kind kind) {
        return switch (kind) {
            case MATRIX -> MATRIX;
            case VALU -> VALU;
            case TRANSCENDENTAL -> TRANSCENDENTAL;
            case SALU, SMEM -> SCALAR;
            case LDS, LDS_DIRECT -> LDS;
            default -> kind.isVectorMemory() ? VECTOR_MEMORY : NONE;
        };
    }

    /** Whether it serves several SIMDs; see {@link Parameter#MEMORY_SHARERS}. */
    public boolean isShared() {
        return this == LDS || this == VECTOR_MEMORY;
    }

    public String label() {
        return label;
    }
}
