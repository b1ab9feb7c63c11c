package dev.wavesmith.check;

import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Event.Stage;

/**
 * The registers that an ALU instruction may have to wait for, and perhaps some more. Most instructions touch none of
 * them, and so never look at the list of what is in flight.
 */
final class GuardedRegisters {
    /** Two bits a register: whether a read must wait, and whether a write must. */
    private static final long READS = 0x5555_5555_5555_5555L;

    private static final long WRITES = READS << 1;
    private static final int REGISTERS_IN_WORD = Long.SIZE / 2;

    private final long[] words;

    GuardedRegisters() {
        this(new long[Registers.COUNT / REGISTERS_IN_WORD + 1]);
    }

    private GuardedRegisters(long[] words) {
        this.words = words;
    }

    GuardedRegisters copy() {
        return new GuardedRegisters(words.clone());
    }

    void add(Guard guard) {
        // The vector ALU waits for its own results, and the scalar ALU cannot touch them.
        if (guard.isMemory() || guard.event.stage() == Stage.COMPUTED) return;
        long kinds = guard.isResult ? READS | WRITES : WRITES;
        for (int word = firstWord(guard.access); word <= lastWord(guard.access); word++) {
            words[word] |= bits(guard.access, word) & kinds;
        }
    }

    void removeAll(int[] accesses) {
        for (int access : accesses) {
            for (int word = firstWord(access); word <= lastWord(access); word++) words[word] &= ~bits(access, word);
        }
    }

    boolean concern(Instruction instruction) {
        return holdAny(instruction.writes(), WRITES) || holdAny(instruction.reads(), READS);
    }

    private boolean holdAny(int[] accesses, long kind) {
        for (int access : accesses) {
            for (int word = firstWord(access); word <= lastWord(access); word++) {
                if ((words[word] & kind & bits(access, word)) != 0) return true;
            }
        }
        return false;
    }

    private static int firstWord(int access) {
        return Access.first(access) / REGISTERS_IN_WORD;
    }

    private static int lastWord(int access) {
        return (Access.end(access) - 1) / REGISTERS_IN_WORD;
    }

    /** A shift takes its distance modulo 64. */
    private static long bits(int access, int word) {
        long fromFirst = word == firstWord(access) ? -1L << (2 * Access.first(access)) : -1L;
        return word == lastWord(access) ? fromFirst & (-1L >>> (-2 * Access.end(access))) : fromFirst;
    }
}
