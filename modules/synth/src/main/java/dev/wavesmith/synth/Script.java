package dev.wavesmith.synth;

import dev.wavesmith.sqtt.code.CodeLine;

/** One wave's choices. {@code visit} counts the earlier times that the wave has run that instruction. */
public interface Script {
    /** Takes each backward branch until its loop has run {@code trips} times, and no forward one. */
    static Script looping(int trips) {
        return new Script() {
            @Override
            public boolean taken(CodeLine branch, long visit) {
                return branch.branchTarget() <= branch.address() && (visit + 1) % trips != 0;
            }
        };
    }

    /** Whether a conditional branch is taken. */
    default boolean taken(CodeLine branch, long visit) {
        return false;
    }

    /** The cycles for which an instruction that is attempted at {@code now} stalls or waits. Barriers add their own. */
    default long stall(CodeLine line, long visit, long now) {
        return 0;
    }

    /** The virtual address that a call or a jump through registers goes to. A return needs none. */
    default long target(CodeLine jump, long visit) {
        throw new IllegalStateException("the script gives no target for " + jump);
    }

    /** The word that {@code s_ttracedata} sends when the last write to M0 was no constant. */
    default int data(CodeLine line, long visit) {
        return 0;
    }

    /** Tells the script what a decoder should find: the instruction was attempted at {@code time}. */
    default void ran(CodeLine line, long time, long issue) {}
}
