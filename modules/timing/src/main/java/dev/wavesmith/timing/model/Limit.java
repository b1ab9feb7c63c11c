package dev.wavesmith.timing.model;

import dev.wavesmith.timing.Unit;
import java.util.List;

/** What a wave's cycles go to, and so what can limit a loop. */
public enum Limit {
    /** The turns that its instructions take, nops and sleeps among them. */
    ISSUE("instruction issue"),
    MATRIX(Unit.MATRIX.label()),
    VALU(Unit.VALU.label()),
    TRANSCENDENTAL(Unit.TRANSCENDENTAL.label()),
    SCALAR(Unit.SCALAR.label()),
    LDS(Unit.LDS.label()),
    VECTOR_MEMORY(Unit.VECTOR_MEMORY.label()),
    MEMORY_LATENCY("memory latency"),
    LDS_LATENCY("LDS latency"),
    SCALAR_LATENCY("scalar load latency"),
    DEPENDENCY("ALU dependencies"),
    /** Memory and scalar instructions let the wave's vector instructions finish first. */
    DRAIN("vector ALU drain"),
    BRANCH("taken branches"),
    BARRIER("barriers");

    public static final List<Limit> ALL = List.of(values());

    private final String label;

    Limit(String label) {
        this.label = label;
    }

    /** Waiting for a unit to have room. */
    public static Limit of(Unit unit) {
        return switch (unit) {
            case MATRIX -> MATRIX;
            case VALU -> VALU;
            case TRANSCENDENTAL -> TRANSCENDENTAL;
            case SCALAR -> SCALAR;
            case LDS -> LDS;
            case VECTOR_MEMORY -> VECTOR_MEMORY;
            case NONE -> ISSUE;
        };
    }

    public String label() {
        return label;
    }
}
