package dev.wavesmith.sqtt.token;

/** The tokens of all families, under the hardware's names. No family has them all. */
public enum TokenType {
    /** Bits that match no token. */
    UNKNOWN,
    HEADER,
    NOP,
    /** A short step in time. */
    TIME,
    MEDIUM_TIME,
    /** On gfx9 the absolute time; later a long step in time, or a sample of the realtime clock. */
    TIMESTAMP,
    MISC,
    WAVE_ALLOC,
    WAVE_START,
    WAVE_START_EXT,
    WAVE_END,
    /** What each wave of a gfx9 SIMD did in one cycle. */
    ISSUE,
    INST,
    VALU_INST,
    IMM_ONE,
    IMMEDIATE,
    WAVE_READY,
    ALU_EXEC,
    VMEM_EXEC,
    /** Where an indirect jump or a return from a trap went. */
    NEW_PC,
    SHADER_DATA,
    SHADER_DATA_SHORT,
    EXEC_POPCOUNT1,
    EXEC_POPCOUNT3,
    PERF,
    UTIL_COUNTER,
    LDS_CONFIG,
    REG,
    REG_CS,
    REG_CS_PRIV,
    REG_INIT,
    EVENT,
    EVENT_CS,
    EVENT_GFX1,
    EVENT_SYNC;

    private static final TokenType[] ALL = values();

    static TokenType of(int ordinal) {
        return ALL[ordinal];
    }

    /** Whether this is a register write or an event: the few tokens that say what was dispatched. */
    public boolean isRegisterOrEvent() {
        return compareTo(REG) >= 0;
    }
}
