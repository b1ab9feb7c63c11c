package dev.wavesmith.check;

import dev.wavesmith.check.MemoryUse.Verdict;
import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Half;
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

        /** The hardware makes the wait itself, so there is nothing to report. */
        INTERLOCK,
        MEMORY,
        MAYBE_MEMORY,
        /** A replay would repeat an atomic with the memory instructions before it. In loops LLVM 22 drops this wait. */
        MAYBE_REPLAY,
        /** M0 picks the register. */
        MAYBE_INDEXED,
        /** In expert mode LLVM 22 does not guard the VGPRs of a transfer to or from LDS, and later versions do. */
        MAYBE_READ,
        MAYBE_WRITE;

        boolean isCertain() {
            return compareTo(MAYBE_MEMORY) < 0;
        }
    }

    /** The instruction at {@code at} needs {@code entry}, as it then was. */
    record Conflict(int at, Pending entry, Cause cause) {}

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
        boolean synchronises = MemoryUse.synchronises(instruction);
        boolean dependsOnAll = synchronises || isIndexed(instruction);
        boolean isAlu = !dependsOnAll && !instruction.opcode().kind().isMemory();
        if (isAlu && !state.mayConcern(instruction)) return List.of();
        long touched = paths.readMask(at) | paths.writeMask(at);
        List<Conflict> found = List.of();
        for (int i = state.size() - 1; i >= 0; i--) {
            Pending entry = state.get(i);
            boolean mayOverlap = (entry.guard.mask & touched) != 0;
            boolean mayMatter = dependsOnAll || (use != MemoryUse.NONE && isOrdered(entry.guard));
            if (!mayOverlap && !mayMatter) continue;
            Cause cause = mayOverlap ? byRegisters(entry, instruction) : null;
            if (cause == null && mayMatter) cause = beyondRegisters(entry, use, instruction);
            if (entry.isCovered()) {
                if (cause != null || mayRelyOn(entry.guard, use, synchronises)) state.settle(i);
            } else if (cause != null) {
                if (found.isEmpty()) found = new ArrayList<>();
                found.add(new Conflict(at, entry.copy(), cause));
            }
        }
        if (isAlu) state.refresh(instruction, touched);
        return found;
    }

    /** A callee waits for loads itself, but neither side can know which of the other's SGPR writes have landed. */
    List<Conflict> onLeaving(int at, InFlight state, boolean returns) {
        List<Conflict> found = new ArrayList<>();
        for (int i = 0; i < state.size(); i++) {
            Pending entry = state.get(i);
            Stage stage = entry.guard.event.stage();
            boolean isDue = stage == Stage.COMMITTED ? generation == Generation.GFX12 : returns && stage == Stage.DONE;
            if (isDue && !entry.isCovered() && entry.guard.isResult && entry.producer != at)
                found.add(new Conflict(at, entry.copy(), Cause.LEAVE));
        }
        return found;
    }

    private @Nullable Cause byRegisters(Pending entry, Instruction later) {
        Guard guard = entry.guard;
        Event event = guard.event;
        boolean isLoad = event.stage() == Stage.DONE;
        if (guard.isResult && event.delaysRead(later) && reads(later, guard.access, isLoad)) {
            return event.stage() == Stage.COMPUTED && later.transfersLds() ? Cause.MAYBE_READ : Cause.READ;
        }
        if (!Access.overlap(later.writes(), isLoad ? Halves.whole(guard.access) : guard.access)) return null;
        if (entry.producer != Pending.CALLER && !event.delaysWrite(code[entry.producer], later, generation))
            return null;
        if (event.stage() == Stage.READ && code[entry.producer].transfersLds()) return Cause.MAYBE_WRITE;
        return event.isAwaitedBy(later, generation) ? Cause.INTERLOCK : Cause.WRITE;
    }

    private static boolean reads(Instruction later, int guarded, boolean isLoad) {
        if (!isLoad) return Access.overlap(later.reads(), guarded);
        for (int read : later.reads()) {
            if (!Access.overlap(read, Halves.whole(guarded))) continue;
            if (Access.half(guarded) == Half.WHOLE || Access.overlap(Halves.read(later, read), guarded)) return true;
        }
        return false;
    }

    /** Whether a plain memory instruction may have to come after it, though they share no register. */
    private static boolean isOrdered(Guard guard) {
        return guard.isMemory() || guard.event == Event.SMEM;
    }

    private @Nullable Cause beyondRegisters(Pending entry, MemoryUse use, Instruction later) {
        Guard guard = entry.guard;
        if (guard.isMemory()) {
            Verdict verdict = guard.use.judge(code[entry.producer], use, later);
            return verdict == Verdict.SAFE ? null : verdict == Verdict.FAULT ? Cause.MEMORY : Cause.MAYBE_MEMORY;
        }
        if (guard.event == Event.VMEM_ADDRESS) {
            return later.has(Trait.ATOMIC) && later.opcode().encoding() == Encoding.FLAT ? Cause.MAYBE_REPLAY : null;
        }
        boolean isLoading = guard.isResult && guard.event.stage() == Stage.DONE;
        return isLoading && isIndexed(later) && mayReach(later, guard.access) ? Cause.MAYBE_INDEXED : null;
    }

    /** Whether the author may have had a reason for the covering wait that the check cannot see. */
    private static boolean mayRelyOn(Guard guard, MemoryUse use, boolean synchronises) {
        Stage stage = guard.event.stage();
        if (synchronises && (stage == Stage.DONE || stage == Stage.TRANSLATED)) return true;
        if (guard.isMemory()) return guard.use.mayBeOrderedBefore(use);
        // A vector store may overtake a scalar load of the same address.
        return guard.event == Event.SMEM && use == MemoryUse.STORE;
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
