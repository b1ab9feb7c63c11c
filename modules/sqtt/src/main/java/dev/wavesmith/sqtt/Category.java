package dev.wavesmith.sqtt;

/** The class of a traced instruction. The ordinal is the number in rocprofv3's files. */
public enum Category {
    /** Issued, but the trace ended before it gave the class. */
    NONE,
    SMEM,
    SALU,
    VMEM,
    FLAT,
    LDS,
    VALU,
    /** A branch that was taken. */
    JUMP,
    /** A branch that was not taken. */
    NEXT,
    /** Done without a unit: a wait, a nop, a barrier, or from gfx10 on an instruction with no active lane. */
    IMMED,
    /** Time in a trap handler or a context switch. */
    CONTEXT,
    MESSAGE,
    BVH;

    private static final Category[] ALL = values();

    public static final int COUNT = ALL.length;

    private final int code = ordinal();

    public static Category of(int code) {
        return ALL[code];
    }

    public int code() {
        return code;
    }
}
