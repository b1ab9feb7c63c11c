package dev.wavesmith.check;

import dev.wavesmith.check.MemoryUse.Verdict;
import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Event.Stage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which entries in flight an instruction depends on. Those that a wait covers show that wait to be needed. */
final class Conflicts {
    /** Why an instruction depends on an entry. */
    enum Cause {
        READ,
        WRITE,
        /** A function hands over registers that its caller will not wait for. */
        LEAVE,
        /** A replay would repeat an atomic together with the memory instructions before it. */
        REPLAY,
        /** The hardware makes the wait itself, so there is nothing to report. */
        INTERLOCK,
        MEMORY,
        MAYBE_MEMORY,
        /** M0 picks the register. */
        MAYBE_INDEXED,
        /** In expert mode LLVM 22 does not guard the VGPRs of a transfer to or from LDS, and later versions do. */
        MAYBE_READ,
        MAYBE_WRITE;

        boolean isCertain() {
            return compareTo(MAYBE_MEMORY) < 0;
        }
    }

    record Conflict(Pending entry, Cause cause) {}

    private final Paths paths;
    private final Instruction[] code;
    private final Generation generation;

    Conflicts(Paths paths) {
        this.paths = paths;
        this.code = paths.code();
        this.generation = paths.kernel().target().generation();
    }

    /** The entries that the instruction at {@code at} needs and no wait has covered. */
    List<Conflict> of(int at, MemoryUse use, InFlight state) {
        Instruction instruction = code[at];
        long touched = paths.readMask(at) | paths.writeMask(at);
        boolean synchronises = MemoryUse.synchronises(instruction);
        boolean dependsOnAll = synchronises || use != MemoryUse.NONE || isIndexed(instruction);
        List<Conflict> found = List.of();
        for (int i = state.entries().size() - 1; i >= 0; i--) {
            Pending entry = state.entries().get(i);
            boolean mayOverlap = (entry.mask & touched) != 0;
            if (!mayOverlap && !dependsOnAll) continue;
            Cause cause = mayOverlap ? byRegisters(entry, instruction) : null;
            if (cause == null && dependsOnAll) cause = beyondRegisters(entry, use, instruction);
            if (entry.cover == null && cause != null) {
                if (found.isEmpty()) found = new ArrayList<>();
                found.add(new Conflict(entry, cause));
            } else if (entry.cover != null && (cause != null || mayRelyOn(entry, use, synchronises))) {
                state.settle(i);
            }
        }
        return found;
    }

    /** A callee waits for loads itself, but neither side can know which of the other's SGPR writes have landed. */
    List<Conflict> onLeaving(int at, InFlight state, boolean returns) {
        List<Conflict> found = new ArrayList<>();
        for (Pending entry : state.entries()) {
            Stage stage = entry.event().stage();
            boolean isDue = stage == Stage.COMMITTED ? generation == Generation.GFX12 : returns && stage == Stage.DONE;
            if (isDue && entry.cover == null && entry.isResult() && entry.producer != at)
                found.add(new Conflict(entry, Cause.LEAVE));
        }
        return found;
    }

    private @Nullable Cause byRegisters(Pending entry, Instruction later) {
        Event event = entry.event();
        boolean isLoad = event.stage() == Stage.DONE;
        if (entry.isResult() && event.delaysRead(later)) {
            for (int read : later.reads()) {
                if (Access.overlap(isLoad ? Halves.read(later, read) : read, entry.access)) {
                    return event.stage() == Stage.COMPUTED && later.transfersLds() ? Cause.MAYBE_READ : Cause.READ;
                }
            }
        }
        if (!Access.overlap(later.writes(), isLoad ? Halves.whole(entry.access) : entry.access)) return null;
        if (entry.producer != Pending.CALLER && !event.delaysWrite(code[entry.producer], later, generation))
            return null;
        if (event.stage() == Stage.READ && code[entry.producer].transfersLds()) return Cause.MAYBE_WRITE;
        return event.isAwaitedBy(later, generation) ? Cause.INTERLOCK : Cause.WRITE;
    }

    private @Nullable Cause beyondRegisters(Pending entry, MemoryUse use, Instruction later) {
        if (entry.guard instanceof Pending.Memory memory) {
            Verdict verdict = memory.use().judge(code[entry.producer], use, later);
            return verdict == Verdict.SAFE ? null : verdict == Verdict.FAULT ? Cause.MEMORY : Cause.MAYBE_MEMORY;
        }
        if (entry.event() == Event.VMEM_ADDRESS) {
            return later.has(Trait.ATOMIC) && later.opcode().encoding() == Encoding.FLAT ? Cause.REPLAY : null;
        }
        boolean isLoading = entry.isResult() && entry.event().stage() == Stage.DONE;
        return isLoading && isIndexed(later) && mayReach(later, entry.access) ? Cause.MAYBE_INDEXED : null;
    }

    /** Whether the author may have had a reason for the covering wait that the check cannot see. */
    private static boolean mayRelyOn(Pending entry, MemoryUse use, boolean synchronises) {
        Stage stage = entry.event().stage();
        if (synchronises && (stage == Stage.DONE || stage == Stage.TRANSLATED)) return true;
        if (entry.guard instanceof Pending.Memory memory) return memory.use().mayBeOrderedBefore(use);
        // A vector store may overtake a scalar load of the same address.
        return entry.event() == Event.SMEM && use == MemoryUse.STORE;
    }

    private static boolean isIndexed(Instruction instruction) {
        return instruction.has(Trait.INDEXED) || (instruction.is(Kind.CONTROL) && instruction.is("s_set_gpr_idx_on"));
    }

    /** An index only counts upwards from the register that is named. */
    private static boolean mayReach(Instruction indexed, int access) {
        if (!indexed.has(Trait.INDEXED)) return Registers.isVgpr(Access.first(access));
        for (int read : indexed.reads()) {
            boolean isSameFile = indexed.is(Kind.SALU)
                    ? Registers.isSgpr(Access.first(read)) && Registers.isSgpr(Access.first(access))
                    : Registers.isVgpr(Access.first(read)) && Registers.isVgpr(Access.first(access));
            if (isSameFile && Access.end(access) > Access.first(read)) return true;
        }
        return false;
    }
}
