package dev.wavesmith.isa;

/** An opcode's encoding family. Where it has several, this is the shortest: {@code v_add_f32} is VOP2. */
public enum Encoding {
    SOP1,
    SOP2,
    SOPC,
    SOPK,
    SOPP,
    SMEM,
    VOP1,
    VOP2,
    VOPC,
    VINTRP,
    VINTERP,
    VOP3P,
    VOP3,
    /** One half of a dual instruction. */
    VOPD,
    DS,
    LDSDIR,
    MUBUF,
    MTBUF,
    IMAGE,
    /** Flat, global and scratch instructions. */
    FLAT,
    EXP;

    /** Whether the scalar unit issues it, scalar memory set aside. */
    public boolean isScalar() {
        return ordinal() <= SOPP.ordinal();
    }
}
