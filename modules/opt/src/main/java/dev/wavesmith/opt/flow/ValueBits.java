package dev.wavesmith.opt.flow;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.pass.Instructions;
import java.util.Arrays;

/**
 * For each register, the bits that may be 1 in some lane. An LDS address is mostly a work-item number that has been
 * masked, shifted and summed, and these bits show how far the lanes' addresses spread and how they are aligned.
 */
public final class ValueBits {
    private static final int ANY = -1;
    private static final int WORKITEM_X = 0x3ff;
    private static final int PACKED_WORKITEMS = 0x3fffffff;
    private static final int LANE = 0x3f;
    private static final int SHIFT_MASK = 31;

    private final Kernel kernel;
    /** For each instruction, the bits of its address operand. */
    private final int[] addresses;

    public ValueBits(Kernel kernel) {
        this.kernel = kernel;
        this.addresses = new int[kernel.flow().code().length];
        Arrays.fill(addresses, ANY);
        Dataflow.forward(kernel.flow(), new Problem());
    }

    /** The bits that may be set in the address register of the LDS instruction at {@code at}. */
    public int ofAddress(int at) {
        return addresses[at];
    }

    private static final class State {
        final int[] bits;
        /** Whether EXEC may have changed since the start, so that a write may leave some lanes as they were. */
        boolean isMasked;

        State(int[] bits, boolean isMasked) {
            this.bits = bits;
            this.isMasked = isMasked;
        }
    }

    private final class Problem implements Dataflow.Problem<State> {
        @Override
        public State boundary(int block) {
            int[] bits = new int[Registers.COUNT];
            Arrays.fill(bits, ANY);
            boolean isStart = block == 0 && !kernel.descriptor().isEmpty();
            boolean hasOnlyX = kernel.descriptor().getOrDefault("system_vgpr_workitem_id", 0L) == 0;
            if (isStart) bits[Registers.VGPR0] = hasOnlyX ? WORKITEM_X : PACKED_WORKITEMS;
            return new State(bits, !isStart);
        }

        @Override
        public void transfer(int block, State state) {
            ControlFlow flow = kernel.flow();
            for (int at = flow.start(block); at < flow.end(block); at++) {
                Instruction instruction = flow.code()[at];
                if (instruction.is(Kind.LDS))
                    addresses[at] = bits(instruction, instruction.form().indexOf(Slot.Role.VADDR), state.bits);
                step(instruction, state);
            }
        }

        @Override
        public boolean join(State into, State other) {
            boolean changed = other.isMasked && !into.isMasked;
            into.isMasked |= other.isMasked;
            for (int register = 0; register < Registers.COUNT; register++) {
                if ((other.bits[register] & ~into.bits[register]) == 0) continue;
                // Takes all higher bits at once, so that a pointer that grows in a loop settles in one more trip.
                into.bits[register] = -Integer.lowestOneBit(into.bits[register] | other.bits[register]);
                changed = true;
            }
            return changed;
        }

        @Override
        public State copy(State state) {
            return new State(state.bits.clone(), state.isMasked);
        }
    }

    private static void step(Instruction instruction, State state) {
        if (instruction.isOpaque() || instruction.is(Kind.CALL) || instruction.has(Trait.INDEXED)) {
            Arrays.fill(state.bits, ANY);
            state.isMasked = true;
            return;
        }
        boolean isPlain =
                Instructions.isPure(instruction) && instruction.modifiers().isEmpty();
        int result = isPlain ? result(instruction, state.bits) : ANY;
        for (int write : instruction.writes()) {
            int first = Access.first(write);
            state.isMasked |= Registers.isExec(first);
            if (Access.operand(write) != 0 || Access.count(write) > 1 || Access.merges(write)) {
                Arrays.fill(state.bits, first, Access.end(write), ANY);
            } else {
                state.bits[first] = result | (state.isMasked && Registers.isVector(first) ? state.bits[first] : 0);
            }
        }
    }

    private static int result(Instruction instruction, int[] registers) {
        int a = bits(instruction, 1, registers);
        int b = bits(instruction, 2, registers);
        int c = bits(instruction, 3, registers);
        return switch (instruction.opcode().mnemonic()) {
            case "v_mov_b32", "s_mov_b32", "v_dual_mov_b32", "v_readfirstlane_b32" -> a;
            case "v_and_b32", "s_and_b32", "v_dual_and_b32" -> a & b;
            case "v_or_b32", "v_xor_b32", "s_or_b32", "s_xor_b32", "v_cndmask_b32" -> a | b;
            case "v_or3_b32" -> a | b | c;
            case "v_and_or_b32" -> (a & b) | c;
            case "v_add_u32", "v_add_nc_u32", "v_dual_add_nc_u32", "s_add_u32", "s_add_i32" -> sum(a, b);
            case "v_add3_u32" -> sum(sum(a, b), c);
            case "v_lshlrev_b32", "v_dual_lshlrev_b32" -> shifted(b, instruction, 1, true);
            case "v_lshrrev_b32" -> shifted(b, instruction, 1, false);
            case "s_lshl_b32" -> shifted(a, instruction, 2, true);
            case "s_lshr_b32" -> shifted(a, instruction, 2, false);
            case "v_lshl_add_u32" -> sum(shifted(a, instruction, 2, true), c);
            case "v_lshl_or_b32" -> shifted(a, instruction, 2, true) | c;
            case "v_add_lshl_u32" -> shifted(sum(a, b), instruction, 3, true);
            case "v_bfe_u32" -> instruction.constant(3, ANY) < 0 ? ANY : (1 << (c & SHIFT_MASK)) - 1;
            case "v_mul_lo_u32", "v_mul_u32_u24", "s_mul_i32" -> product(a, b);
            case "v_mad_u32_u24" -> sum(product(a, b), c);
            case "v_mbcnt_lo_u32_b32", "v_mbcnt_hi_u32_b32" -> sum(LANE, b);
            default -> ANY;
        };
    }

    private static int bits(Instruction instruction, int operand, int[] registers) {
        if (operand < 0 || operand >= instruction.operands().size()) return ANY;
        if (!(instruction.operands().get(operand) instanceof Register register))
            return (int) instruction.constant(operand, ANY);
        for (int read : instruction.reads()) {
            if (Access.operand(read) == operand && register.isPlain()) return registers[Access.first(read)];
        }
        return ANY;
    }

    private static int shifted(int bits, Instruction instruction, int amountOperand, boolean left) {
        long amount = instruction.constant(amountOperand, ANY);
        if (amount < 0) return ANY;
        return left ? bits << amount : bits >>> amount;
    }

    private static int sum(int a, int b) {
        if ((a & b) == 0) return a | b;
        return span(Integer.numberOfTrailingZeros(a | b), Integer.toUnsignedLong(a) + Integer.toUnsignedLong(b));
    }

    private static int product(int a, int b) {
        if (a == 0 || b == 0) return 0;
        long largest = Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b);
        return span(Integer.numberOfTrailingZeros(a) + Integer.numberOfTrailingZeros(b), largest);
    }

    /** The bits of any number up to {@code largest} whose lowest {@code zeros} bits are 0. */
    private static int span(int zeros, long largest) {
        return (int) (-1L >>> Long.numberOfLeadingZeros(largest) & -1L << zeros);
    }
}
