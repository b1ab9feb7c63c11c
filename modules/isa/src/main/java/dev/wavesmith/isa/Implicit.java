package dev.wavesmith.isa;

/** A register that an instruction reads or writes without naming it. */
public enum Implicit {
    EXEC,
    VCC,
    SCC,
    M0,
    MODE
}
