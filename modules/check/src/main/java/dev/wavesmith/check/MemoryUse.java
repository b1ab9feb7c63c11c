package dev.wavesmith.check;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.waits.Events;
import java.util.Set;

/** What an instruction does to memory, as far as waits put such things in order. */
enum MemoryUse {
    NONE,
    LDS_LOAD,
    LDS_STORE,
    /** A direct-to-LDS, asynchronous or tensor load. */
    TRANSFER_IN,
    TRANSFER_OUT,
    LOAD,
    STORE,
    /** A load with a scope, or a returning atomic: it may be how the wave learns that data is ready. */
    ACQUIRE,
    WRITE_BACK,
    INVALIDATE,
    /** Tells the other waves of the work-group that this one has arrived. */
    BARRIER;

    /** What it means if a later instruction runs while an earlier one has not finished. */
    enum Verdict {
        SAFE,
        UNPROVEN,
        FAULT
    }

    private static final Set<String> SCOPES = Set.of("glc", "dlc", "scc", "sc0", "sc1", "scope");
    private static final Set<String> LOCAL_CONTROLS =
            Set.of("s_setprio", "s_set_vgpr_msb", "s_denorm_mode", "s_round_mode");
    private static final int CLUSTER_BARRIER = -3;

    static MemoryUse of(Instruction instruction) {
        Kind kind = instruction.opcode().kind();
        if (kind == Kind.BARRIER) return arrivesAtBarrier(instruction) ? BARRIER : NONE;
        if (!kind.isMemory()) return NONE;
        String name = instruction.opcode().mnemonic();
        boolean stores = instruction.has(Trait.STORE);
        if (instruction.transfersLds()) return name.contains("_store_") ? TRANSFER_OUT : TRANSFER_IN;
        if (name.contains("prefetch") || instruction.has(Trait.ASYNC_CNT)) return NONE;
        if (!stores && !instruction.has(Trait.LOAD)) {
            if (!kind.isVectorMemory()) return NONE;
            return name.equals("buffer_wbl2") || name.equals("global_wb")
                    ? WRITE_BACK
                    : name.contains("inv") ? INVALIDATE : NONE;
        }
        if (kind == Kind.LDS && !Events.isGds(instruction)) return stores ? LDS_STORE : LDS_LOAD;
        if (kind.isVectorMemory() && instruction.writes().length > 0 && (stores || hasScope(instruction)))
            return ACQUIRE;
        return stores ? STORE : LOAD;
    }

    /** Whether the waits around an instruction may be there for the sake of other waves, or of a timer or debugger. */
    static boolean synchronises(Instruction instruction) {
        Kind kind = instruction.opcode().kind();
        if (kind.isVectorAlu()) return false;
        if (kind.isMemory()) {
            boolean hasEffects = instruction.has(Trait.EFFECTS) && kind != Kind.TENSOR;
            // LLVM flags a plain LDS store as atomic too.
            boolean isAtomic = instruction.has(Trait.ATOMIC) && (kind != Kind.LDS || instruction.has(Trait.LOAD));
            return hasEffects || isAtomic || kind == Kind.LDS_DIRECT || hasScope(instruction);
        }
        return switch (kind) {
            case BARRIER, MESSAGE, CALL, JUMP, EXPORT -> true;
            case CONTROL -> !LOCAL_CONTROLS.contains(instruction.opcode().mnemonic());
            case SALU -> instruction.is("s_getreg_b32") || instruction.is("s_get_shader_cycles_u64");
            default -> false;
        };
    }

    boolean isTransfer() {
        return this == TRANSFER_IN || this == TRANSFER_OUT;
    }

    /** Judges {@code later}, of use {@code next}, while {@code earlier}, of this use, is in flight. */
    Verdict judge(Instruction earlier, MemoryUse next, Instruction later) {
        // The memory model asks for this wait, but LLVM 22 drops it when nothing else is in flight.
        if (this == WRITE_BACK) return publishes(later) ? Verdict.UNPROVEN : Verdict.SAFE;
        if (this == ACQUIRE) return next == INVALIDATE ? Verdict.FAULT : Verdict.SAFE;
        MemoryUse inLds = later.is(Kind.FLAT) && next != NONE ? (later.has(Trait.STORE) ? LDS_STORE : LDS_LOAD) : next;
        if (!racesInLds(inLds)) return Verdict.SAFE;
        if (earlier.tokens().length > 0 && later.tokens().length > 0) {
            return sharesToken(earlier, later) ? Verdict.FAULT : Verdict.SAFE;
        }
        return isSuspectWithoutTokens(inLds) ? Verdict.UNPROVEN : Verdict.SAFE;
    }

    /** Whether a wait that covers an instruction of this use may be meant to put it before {@code next}. */
    boolean mayBeOrderedBefore(MemoryUse next) {
        if (this == STORE) return next == LOAD || next == STORE || next == LDS_STORE || next == TRANSFER_IN;
        return racesInLds(next);
    }

    /** LDS instructions run in order among themselves, and so do transfers in one direction. */
    private boolean racesInLds(MemoryUse next) {
        return switch (this) {
            case LDS_LOAD -> next == TRANSFER_IN || next == BARRIER;
            case LDS_STORE -> next == TRANSFER_IN || next == TRANSFER_OUT || next == BARRIER;
            case TRANSFER_IN -> next == LDS_LOAD || next == LDS_STORE || next == TRANSFER_OUT || next == BARRIER;
            case TRANSFER_OUT -> next == LDS_STORE || next == TRANSFER_IN || next == BARRIER;
            default -> false;
        };
    }

    /**
     * A transfer lands long after an earlier LDS instruction has run, and pipelined loops keep transfers and loads in
     * flight across barriers by design. Only an author's tokens make a fault of those.
     */
    private boolean isSuspectWithoutTokens(MemoryUse next) {
        return switch (this) {
            case LDS_STORE -> next != TRANSFER_IN;
            case TRANSFER_IN, TRANSFER_OUT -> next != BARRIER;
            default -> false;
        };
    }

    private static boolean publishes(Instruction instruction) {
        return instruction.opcode().kind().isVectorMemory()
                && instruction.has(Trait.STORE)
                && (instruction.has(Trait.ATOMIC) || hasScope(instruction));
    }

    private static boolean arrivesAtBarrier(Instruction instruction) {
        return instruction.is("s_barrier")
                || (instruction.opcode().mnemonic().startsWith("s_barrier_signal")
                        && instruction.constant(0, 0) != CLUSTER_BARRIER);
    }

    private static boolean hasScope(Instruction instruction) {
        for (Modifier modifier : instruction.modifiers()) {
            if (SCOPES.contains(modifier.name())) return true;
        }
        return false;
    }

    private static boolean sharesToken(Instruction one, Instruction other) {
        return one.annotations().tokens().stream().anyMatch(other.annotations().tokens()::contains);
    }
}
