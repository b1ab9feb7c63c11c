package dev.wavesmith.asm.lift;

/** What lifted text keeps where the assembler cannot spell the original. Its code has the same lines either way. */
public enum Fidelity {
    /** The bytes: such an instruction or descriptor is written as {@code .long} words. */
    BYTES,
    /** The meaning: it is written as text, which differs only in bits that change no result. */
    MEANING
}
