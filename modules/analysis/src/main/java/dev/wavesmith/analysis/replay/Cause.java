package dev.wavesmith.analysis.replay;

import java.util.List;
import java.util.Locale;

/** What a wave did with a cycle. Each cycle of its life has exactly one cause. */
public enum Cause {
    ISSUING("issuing"),
    GLOBAL_WAIT("waiting for global memory"),
    SCRATCH_WAIT("waiting for scratch memory"),
    LDS_WAIT("waiting for LDS"),
    SCALAR_WAIT("waiting for scalar memory"),
    /** For an export or a message. */
    OTHER_WAIT("waiting for messages"),
    /** A wait for which nothing was in flight, or any immediate instruction whose code is not at hand. */
    UNEXPLAINED_WAIT("waiting, unexplained"),
    BARRIER("at barriers"),
    /** Held up by the result of an ALU instruction just before. */
    DEPENDENCY("dependencies"),
    MATRIX_BUSY("matrix pipe busy"),
    VALU_BUSY("vector ALU busy"),
    MEMORY_BUSY("vector memory pipe busy"),
    LDS_BUSY("LDS pipe busy"),
    SCALAR_BUSY("scalar unit busy"),
    /** Held up although the unit was free and no result was due. */
    OTHER_STALL("other stalls"),
    NOP("hazard nops"),
    SLEEP("sleeping"),
    /** Idle after a taken branch. */
    BRANCH("taken branches"),
    /** From a wave's launch to its first instruction. */
    START("starting"),
    IDLE("idle"),
    /** In a trap handler or a context switch. */
    TRAP("in traps"),
    /** A wave stays at {@code s_endpgm} until its stores are done. */
    DRAINING("draining at s_endpgm");

    public static final List<Cause> ALL = List.of(values());

    private final String label;

    Cause(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Whether its cycles are spent in a wait and charged to the operations that were waited for. */
    public boolean isBlamed() {
        return compareTo(GLOBAL_WAIT) >= 0 && compareTo(OTHER_WAIT) <= 0;
    }

    /** Its name in CSV and JSONL. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
