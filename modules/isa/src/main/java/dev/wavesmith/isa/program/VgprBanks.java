package dev.wavesmith.isa.program;

import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.program.Operand.HardwareRegister;
import dev.wavesmith.isa.program.Operand.Register;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/**
 * gfx1250's register banks. An encoding holds eight bits of a VGPR's number, and a mode supplies two more for each of
 * four operand fields: bits 1:0 for src0, 3:2 for src1, 5:4 for src2 and 7:6 for the destination.
 *
 * <p>A <em>state</em> is what is known of the mode at some point: the mode, and above it a mask of the bits that
 * differ from path to path.
 */
public final class VgprBanks {
    public static final int SIZE = 256;
    public static final int FIELD_BITS = 2;
    public static final int MODE_BITS = 8;
    public static final int MODE_MASK = 0xff;
    /** The {@link Instruction#banks} of an instruction whose registers depend on the path to it. */
    public static final int UNKNOWN = -1;

    private static final int FIELD_MASK = 3;
    private static final int ALL_VARY = MODE_MASK << MODE_BITS;
    private static final int NOT_REACHED = -1;
    /** Where the MODE register holds the banks, with the destination's field first. */
    private static final int MODE_REGISTER_SHIFT = 12;

    private VgprBanks() {}

    /** The register that the hardware uses. A number above 255 is taken to be logical already. */
    public static int logical(Register register, int field, int mode) {
        if (field == Slot.NO_BANK || register.first() >= SIZE) return register.first();
        int first = register.first() + SIZE * (mode >> (field * FIELD_BITS) & FIELD_MASK);
        return Math.min(first, Registers.VGPRS - register.count());
    }

    /** The bits of the mode that matter to an instruction. */
    public static int fieldsUsed(Instruction instruction) {
        Form form = instruction.knownForm();
        if (form == null) return 0;
        int used = 0;
        List<Operand> operands = instruction.operands();
        for (int i = 0; i < Math.min(operands.size(), form.slots().size()); i++) {
            int field = form.slots().get(i).bankField();
            boolean isVgpr = operands.get(i) instanceof Register register && Registers.isVgpr(register.first());
            if (isVgpr && field != Slot.NO_BANK) used |= FIELD_MASK << (field * FIELD_BITS);
        }
        Instruction second = instruction.dual();
        return second == null ? used : used | fieldsUsed(second);
    }

    public static boolean isKnown(int state) {
        return state >> MODE_BITS == 0;
    }

    /** The state after an instruction. */
    public static int after(Instruction instruction, int state) {
        if (!instruction.is(Kind.CONTROL)) return state;
        if (instruction.is("s_set_vgpr_msb")) return instruction.symbol() != null ? ALL_VARY : modeSetBy(instruction);
        HardwareRegister bits = instruction.hardwareRegister();
        if (bits == null || bits.id() != HardwareRegister.MODE) return state;
        if (!instruction.is("s_setreg_imm32_b32")) {
            return bits.overlaps(HardwareRegister.MODE, MODE_REGISTER_SHIFT, MODE_BITS) ? ALL_VARY : state;
        }
        // The hardware takes the banks from these bits of the immediate, whichever bits the instruction names.
        int fields = (int) instruction.constant(1, 0) >> MODE_REGISTER_SHIFT & MODE_MASK;
        return (fields >> FIELD_BITS | fields << (MODE_BITS - FIELD_BITS)) & MODE_MASK;
    }

    private static int modeSetBy(Instruction setter) {
        return (int) setter.constant(0, 0) & MODE_MASK;
    }

    /** The state at the start of each block. Code is entered with mode 0, and other functions return with it. */
    public static int[] atBlockStarts(ControlFlow flow) {
        int[] states = new int[flow.blockCount()];
        Arrays.fill(states, NOT_REACHED);
        ArrayDeque<Integer> pending = new ArrayDeque<>();
        // In this order a routine has its callers' state before it could be taken for an entry.
        for (int root : flow.roots()) {
            if (states[root] == NOT_REACHED) merge(states, root, 0, pending);
            while (!pending.isEmpty()) spread(flow, pending.remove(), states, pending);
        }
        for (int block = 0; block < states.length; block++) states[block] = Math.max(states[block], 0);
        return states;
    }

    private static void spread(ControlFlow flow, int block, int[] states, ArrayDeque<Integer> pending) {
        int state = states[block];
        for (int at = flow.start(block); at < flow.end(block); at++) state = after(flow.code()[at], state);
        for (int next : flow.acrossCalls().successors(block)) {
            merge(states, next, flow.endsInCall(block) && flow.callees(block).length == 0 ? 0 : state, pending);
        }
    }

    private static void merge(int[] states, int block, int state, ArrayDeque<Integer> pending) {
        int old = states[block];
        int varying = (old | state) >> MODE_BITS | ((old ^ state) & MODE_MASK);
        int merged = old == NOT_REACHED ? state : varying << MODE_BITS | (state & MODE_MASK & ~varying);
        if (merged == old) return;
        states[block] = merged;
        pending.add(block);
    }

    /** The {@link Instruction#banks} of an instruction that runs in {@code state}. */
    static int of(Instruction instruction, int state) {
        if (state == 0) return 0;
        int used = fieldsUsed(instruction);
        return (state >> MODE_BITS & used) != 0 ? UNKNOWN : state & used;
    }
}
