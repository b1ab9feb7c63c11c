package dev.wavesmith.isa;

/** What an instruction does, as finely as thread traces, schedulers and reports tell instructions apart. */
public enum Kind {
    SALU,
    SMEM,
    VALU,
    TRANSCENDENTAL,
    /** MFMA, SMFMAC, WMMA and SWMMAC. */
    MATRIX,
    LDS,
    /** Loads an interpolation parameter or a broadcast value from LDS. */
    LDS_DIRECT,
    BUFFER,
    IMAGE,
    BVH,
    FLAT,
    GLOBAL,
    SCRATCH,
    TENSOR,
    EXPORT,
    /** Always branches to a label. */
    BRANCH,
    CONDITIONAL_BRANCH,
    /** Jumps to an address in registers, as a return does. */
    JUMP,
    CALL,
    WAIT,
    /** {@code s_nop}; {@code v_nop} is a VALU instruction. */
    NOP,
    BARRIER,
    MESSAGE,
    /** Changes timing and nothing else, as {@code s_delay_alu} and {@code s_clause} do. */
    HINT,
    /** Sets the wave's own state: priority, sleep, modes, register banks, traps, trace data. */
    CONTROL,
    END;

    private static final int VECTOR_ALU = mask(VALU, TRANSCENDENTAL, MATRIX);
    private static final int VECTOR_MEMORY = mask(BUFFER, IMAGE, BVH, FLAT, GLOBAL, SCRATCH, TENSOR);
    private static final int MEMORY = VECTOR_MEMORY | mask(SMEM, LDS, LDS_DIRECT);
    private static final int TRANSFERS = mask(BRANCH, CONDITIONAL_BRANCH, JUMP, CALL, END);

    private final int bit = 1 << ordinal();

    private static int mask(Kind... kinds) {
        int mask = 0;
        for (Kind kind : kinds) mask |= kind.bit;
        return mask;
    }

    public boolean isVectorAlu() {
        return (bit & VECTOR_ALU) != 0;
    }

    public boolean isVectorMemory() {
        return (bit & VECTOR_MEMORY) != 0;
    }

    public boolean isMemory() {
        return (bit & MEMORY) != 0;
    }

    /** Whether the next instruction to run may be another than the next in the text. */
    public boolean transfersControl() {
        return (bit & TRANSFERS) != 0;
    }
}
