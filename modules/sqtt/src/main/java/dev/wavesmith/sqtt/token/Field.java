package dev.wavesmith.sqtt.token;

import java.util.Locale;

/** The fields of tokens. A field means the same in each token that has it. */
public enum Field {
    /** Cycles since the token before, in the family's unit. */
    DELTA,
    /** The shader array. */
    ARRAY,
    /** The compute unit on gfx9, and the workgroup processor later. */
    CU,
    SIMD,
    /** A wave's slot on its SIMD. */
    SLOT,
    /** A bit for each slot, or on gfx9 two. */
    SLOTS,
    /** MI400's place in the list of recent VALU waves, combined with the delta. */
    RECENT,
    /** An instruction's class. */
    OP,
    /** An address in dwords. */
    PC,
    /** The micro engine and its pipe: which queue a register or a wave belongs to. */
    ME,
    PIPE,
    /** A wave's number of lanes, or a code for a context save or restore. */
    COUNT,
    REGISTER,
    /** Set if the register is one of the compute shader's. */
    COMPUTE,
    /** Set if the register is written rather than read. */
    WRITE,
    DATA,
    /** A subtype. */
    KIND,
    FLAGS,
    /** A time, or a long step in time. */
    STAMP,
    REALTIME,
    /** Set if packets were lost before this one. */
    LOST,
    INVALID,
    /** Not zero if the trap handler sent the data. */
    PRIVILEGED,
    BANK,
    C0,
    C1,
    C2,
    C3,
    VERSION,
    /** The rate of double precision, and its further reduction, as powers of two. */
    DP_RATE,
    DP_DERATE,
    /** Set if transcendental instructions run at twice the rate. */
    FAST_TRANS,
    /** Set if barrier waits leave no token. */
    NO_BARRIER_WAITS;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The name in the layouts and in dumps. */
    public String label() {
        return label;
    }

    /** Whether its value reads best in hexadecimal. */
    public boolean isBitPattern() {
        return this == SLOTS || this == PC || this == REGISTER || this == DATA || this == FLAGS;
    }
}
