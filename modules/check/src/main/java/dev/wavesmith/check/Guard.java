package dev.wavesmith.check;

import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.waits.Event;
import java.util.List;

/** What an unfinished event keeps others from: some registers, or a use of memory. Immutable. */
final class Guard {
    /** The events that count towards {@link Event#VALUS_UNTIL_INPUTS_ARE_READ}. */
    static final long VALU_EVENTS = Event.VALU_PLAIN.bit()
            | Event.VALU_DOUBLE.bit()
            | Event.VALU_TRANSCENDENTAL.bit()
            | Event.VALU_MATRIX.bit();

    final Event event;
    /** The events of the same instruction that prove {@link #event} finished, itself among them. */
    final long proofs;
    /** The events that bring it nearer to its end. */
    final long counted;
    /** The registers as an {@link Access}, and their {@link Paths#mask}; 0 for memory. */
    final int access;

    final long mask;
    /** Whether the registers have yet to be written, or else to be read. */
    final boolean isResult;
    /** {@link MemoryUse#NONE} for registers. */
    final MemoryUse use;

    final List<Integer> tokens;
    /** Whether it stands for the unnamed older uses of memory that a partial wait covers. */
    final boolean isOlder;

    private Guard(
            Event event,
            long proofs,
            int access,
            boolean isResult,
            MemoryUse use,
            List<Integer> tokens,
            boolean isOlder) {
        this.event = event;
        this.proofs = proofs;
        this.access = access;
        this.mask = use == MemoryUse.NONE ? Paths.mask(access) : 0;
        this.isResult = isResult;
        this.use = use;
        this.tokens = tokens;
        this.isOlder = isOlder;
        this.counted = isMatrixInput() ? VALU_EVENTS : proofs;
    }

    static Guard ofRegisters(Event event, long proofs, int access, boolean isResult) {
        int registers = Access.of(Access.first(access), Access.count(access), Access.half(access), 0);
        return new Guard(event, proofs, registers, isResult, MemoryUse.NONE, List.of(), false);
    }

    static Guard ofMemory(Event event, MemoryUse use, List<Integer> tokens) {
        return new Guard(event, event.bit(), 0, false, use, tokens, false);
    }

    Guard older() {
        return new Guard(event, proofs, 0, false, use, tokens, true);
    }

    boolean isMemory() {
        return use != MemoryUse.NONE;
    }

    /** Whether it is the input of a matrix instruction, which enough VALU instructions of any kind outlast. */
    boolean isMatrixInput() {
        return event == Event.VALU_MATRIX && !isResult;
    }

    /** Of two events that guard the same, the younger stands for both. */
    boolean isSameAs(Guard other) {
        return access == other.access
                && event == other.event
                && isResult == other.isResult
                && use == other.use
                && isOlder == other.isOlder
                && (use == MemoryUse.NONE || tokens.equals(other.tokens));
    }
}
