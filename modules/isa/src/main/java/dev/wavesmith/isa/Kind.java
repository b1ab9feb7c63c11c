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

    public boolean isVectorAlu() {
        return this == VALU || this == TRANSCENDENTAL || this == MATRIX;
    }

    public boolean isVectorMemory() {
        return switch (this) {
            case BUFFER, IMAGE, BVH, FLAT, GLOBAL, SCRATCH, TENSOR -> true;
            default -> false;
        };
    }

    public boolean isMemory() {
        return this == SMEM || this == LDS || this == LDS_DIRECT || isVectorMemory();
    }

    /** Whether the next instruction to run may be another than the next in the text. */
    public boolean transfersControl() {
        return switch (this) {
            case BRANCH, CONDITIONAL_BRANCH, JUMP, CALL, END -> true;
            default -> false;
        };
    }
}
