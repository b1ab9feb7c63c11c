package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Half;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.opt.pass.Instructions;
import java.util.Arrays;
import java.util.Set;

/** Whether an instruction has to wait for an unfinished event of an earlier one. */
final class Conflicts {
    private static final int REGISTERS_PER_BIT = 4;

    private final ControlFlow flow;
    private final Instruction[] code;
    private final Generation generation;
    private final Set<WaitPolicy> policy;
    /** By instruction: a bit for each few registers that it reads or writes, which clears most pairs at once. */
    private final long[] reads;

    private final long[] writes;

    /** Without tokens, only its author knows how far a transfer may run ahead; waits that are there for one say so. */
    private final Set<Instruction> leftToAuthor;

    Conflicts(Kernel kernel, Set<WaitPolicy> policy) {
        this.flow = kernel.flow();
        this.code = flow.code();
        this.generation = kernel.target().generation();
        boolean ordersTransfers =
                policy.contains(WaitPolicy.ORDER_MEMORY) && Arrays.stream(code).anyMatch(Instruction::transfersLds);
        this.leftToAuthor = ordersTransfers ? OrderingWaits.of(kernel).awaitedTransfers() : Set.of();
        this.policy = policy;
        this.reads = new long[code.length];
        this.writes = new long[code.length];
        for (int at = 0; at < code.length; at++) {
            reads[at] = signature(code[at].reads());
            writes[at] = signature(code[at].writes());
        }
    }

    /** A bit for each few registers; two instructions whose signatures share none share no register. */
    static long signature(int[] accesses) {
        long bits = 0;
        for (int access : accesses) {
            if (Access.first(access) == Registers.MODE) continue;
            int first = Access.first(access) / REGISTERS_PER_BIT;
            int count = (Access.end(access) - 1) / REGISTERS_PER_BIT - first + 1;
            bits |= Long.rotateLeft((1L << count) - 1, first);
        }
        return bits;
    }

    /** The place in the queue of the youngest instruction that {@code later} must wait for, or -1. */
    int youngest(Event event, EventQueue queue, int later) {
        boolean isDone = event.stage() == Event.Stage.DONE;
        boolean ordersMemory = isDone && mayOrderMemory(code[later]);
        long touched = reads[later] | writes[later];
        long written = isDone ? 0 : writes[later];
        for (int n = queue.size() - 1; n >= 0; n--) {
            int earlier = queue.instruction(n);
            if (earlier == EventQueue.INHERITED) return n;
            boolean mayShare = ((writes[earlier] & touched) | (reads[earlier] & written)) != 0;
            if (mayShare && overRegisters(event, earlier, later)) return n;
            if (ordersMemory && overMemory(event, code[earlier], code[later])) return n;
        }
        return -1;
    }

    /** Whether a matrix instruction has surely read its inputs, with so much vector work after it in straight code. */
    private boolean hasReadItsInputs(int matrix, int later) {
        if (matrix >= later || flow.blockOf(matrix) != flow.blockOf(later)) return false;
        int count = 0;
        for (int at = matrix + 1; at < later && count < Event.VALUS_UNTIL_INPUTS_ARE_READ; at++) {
            if (Instructions.isVectorAlu(code[at])) count++;
        }
        return count == Event.VALUS_UNTIL_INPUTS_ARE_READ;
    }

    private boolean overRegisters(Event event, int first, int second) {
        Instruction earlier = code[first];
        Instruction later = code[second];
        if (event.isAwaitedBy(later, generation)) return false;
        boolean overwrites = false;
        for (int result : earlier.writes()) {
            if (!event.guardsResult(result)) continue;
            // Both halves of a register wait together: a half that is loaded may be written back as a whole.
            int whole = Access.of(Access.first(result), Access.count(result), halfThatCounts(event, result), 0);
            if (Access.overlap(later.reads(), whole) && event.delaysRead(later)) return true;
            overwrites |= Access.overlap(later.writes(), whole);
        }
        if (!overwrites
                && event == Event.VALU_MATRIX
                && (Instructions.isVectorAlu(later) || hasReadItsInputs(first, second))) return false;
        boolean guardsAll = event.stage() == Event.Stage.COMPUTED && policy.contains(WaitPolicy.LATE_VALU_SOURCES);
        for (int source : earlier.reads()) {
            boolean isGuarded = event.guardsSource(source) || (guardsAll && Registers.isVector(Access.first(source)));
            overwrites |= isGuarded && Access.overlap(later.writes(), source);
        }
        return overwrites && event.delaysWrite(earlier, later, generation);
    }

    private static Half halfThatCounts(Event event, int result) {
        return event.stage() == Event.Stage.DONE ? Half.WHOLE : Access.half(result);
    }

    private boolean mayOrderMemory(Instruction later) {
        if (!policy.contains(WaitPolicy.ORDER_MEMORY))
            return !later.annotations().tokens().isEmpty();
        return Instructions.touchesLds(later) || later.is(Kind.BARRIER) || MemoryOrder.isCacheOperation(later);
    }

    /** Whether the two must be ordered for what they do to memory. Tokens say so, or else the policy does. */
    boolean overMemory(Event event, Instruction earlier, Instruction later) {
        if (MemoryOrder.isCacheOperation(later)) return event.counter(generation) == Counter.LOAD;
        if (!Instructions.touchesLds(earlier) || Instructions.haveDisjointTokens(earlier, later)) return false;
        if (earlier.annotations().tokens().isEmpty()
                && (!policy.contains(WaitPolicy.ORDER_MEMORY) || leftToAuthor.contains(earlier))) return false;
        if (later.is(Kind.BARRIER)) {
            boolean arrives = !later.is("s_barrier_wait");
            return arrives && !(earlier.transfersLds() && policy.contains(WaitPolicy.SINGLE_WAVE));
        }
        // LDS instructions run in order among themselves, and so do transfers of one kind.
        if (earlier.transfersLds() == later.transfersLds()
                && (!later.transfersLds()
                        || earlier.opcode().kind() == later.opcode().kind())) {
            return false;
        }
        return Instructions.writesLds(earlier) || Instructions.writesLds(later);
    }
}
