package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;

/**
 * Which bits of each LDS address can be 1 in any lane. A <em>mask</em> is that set of bits for one register. Masks grow
 * along the control flow until they are stable, from the work-item number that a wave starts with.
 */
final class AddressBits {
    static final int UNKNOWN = -1;

    /** Each block holds a mask for each register, so larger kernels get none. */
    private static final int MOST_BLOCKS = 20_000;

    private static final int WORKITEM_BITS = 10;
    private static final int LAST_LANE = 63;
    /** The slot after the registers: not 0 once EXEC may have changed, so that a write may leave lanes out. */
    private static final int DIVERGED = Registers.COUNT;

    @FunctionalInterface
    private interface Rule {
        int apply(int a, int b, int c);
    }

    /**
     * By the mnemonic's middle, so that scalar, vector and dual forms share a row. Shifts and fields are read from the
     * text, in {@link #result}.
     */
    private static final Map<String, Rule> RULES = Map.ofEntries(
            Map.entry("mov_b32", (a, _, _) -> a),
            Map.entry("readfirstlane_b32", (a, _, _) -> a),
            Map.entry("and_b32", (a, b, _) -> a & b),
            Map.entry("or_b32", (a, b, _) -> a | b),
            Map.entry("xor_b32", (a, b, _) -> a | b),
            Map.entry("cndmask_b32", (a, b, _) -> a | b),
            Map.entry("cselect_b32", (a, b, _) -> a | b),
            Map.entry("or3_b32", (a, b, c) -> a | b | c),
            Map.entry("and_or_b32", (a, b, c) -> (a & b) | c),
            Map.entry("add_u32", (a, b, _) -> plus(a, b)),
            Map.entry("add_i32", (a, b, _) -> plus(a, b)),
            Map.entry("add_nc_u32", (a, b, _) -> plus(a, b)),
            Map.entry("add_co_i32", (a, b, _) -> plus(a, b)),
            Map.entry("add3_u32", (a, b, c) -> plus(plus(a, b), c)),
            Map.entry("xad_u32", (a, b, c) -> plus(a | b, c)),
            Map.entry("mul_i32", (a, b, _) -> times(a, b)),
            Map.entry("mul_lo_u32", (a, b, _) -> times(a, b)),
            Map.entry("mul_u32_u24", (a, b, _) -> times(a, b)),
            Map.entry("mad_u32_u24", (a, b, c) -> plus(times(a, b), c)),
            Map.entry("mbcnt_lo_u32_b32", (_, b, _) -> plus(LAST_LANE, b)),
            Map.entry("mbcnt_hi_u32_b32", (_, b, _) -> plus(LAST_LANE, b)));

    private final ControlFlow flow;
    private final int[] addresses;

    AddressBits(Kernel kernel) {
        flow = kernel.flow();
        addresses = new int[flow.code().length];
        Arrays.fill(addresses, UNKNOWN);
        if (flow.blockCount() <= MOST_BLOCKS) solve(kernel);
    }

    /** The mask of the first register that the LDS instruction at an index reads. */
    int at(int index) {
        return addresses[index];
    }

    private void solve(Kernel kernel) {
        int[][] atStart = new int[flow.blockCount()][];
        BitSet pending = new BitSet();
        for (int root : flow.roots()) {
            atStart[root] = entry(kernel, root);
            pending.set(root);
        }
        for (int block = -1; !pending.isEmpty(); ) {
            block = pending.nextSetBit(block + 1);
            if (block < 0) continue;
            pending.clear(block);
            int[] masks = atStart[block].clone();
            for (int at = flow.start(block); at < flow.end(block); at++) step(at, masks);
            for (int next : flow.graph().successors(block)) {
                if (atStart[next] == null) atStart[next] = masks.clone();
                else if (!widen(atStart[next], masks)) continue;
                pending.set(next);
            }
        }
    }

    private static int[] entry(Kernel kernel, int block) {
        int[] masks = new int[DIVERGED + 1];
        Arrays.fill(masks, UNKNOWN);
        if (block != 0 || kernel.descriptor().isEmpty()) return masks;
        // Newer targets pack the numbers of all three dimensions into v0.
        int dimensions = kernel.descriptor().getOrDefault("system_vgpr_workitem_id", 0L) == 0 ? 1 : 3;
        masks[Registers.VGPR0] = (1 << (dimensions * WORKITEM_BITS)) - 1;
        masks[DIVERGED] = 0;
        return masks;
    }

    private static boolean widen(int[] masks, int[] more) {
        int gained = 0;
        for (int i = 0; i < masks.length; i++) {
            gained |= more[i] & ~masks[i];
            masks[i] |= more[i];
        }
        return gained != 0;
    }

    private void step(int at, int[] masks) {
        Instruction instruction = flow.code()[at];
        if (Behaviour.of(instruction).role() == Behaviour.Role.UNMODELLED || instruction.is(Kind.CALL)) {
            Arrays.fill(masks, UNKNOWN);
            return;
        }
        int[] reads = instruction.reads();
        if (instruction.is(Kind.LDS) && reads.length > 0) addresses[at] = masks[Access.first(reads[0])];
        Instruction second = instruction.dual();
        int secondAt = instruction.operands().size();
        int result = result(instruction, instruction, 0, masks);
        int secondResult = second == null ? UNKNOWN : result(instruction, second, secondAt, masks);
        for (int write : instruction.writes()) {
            int register = Access.first(write);
            int operand = Access.operand(write);
            int mask = operand == 0 ? result : operand == secondAt ? secondResult : UNKNOWN;
            if (Access.count(write) > 1 || Access.merges(write)) mask = UNKNOWN;
            if (Registers.isVector(register) && masks[DIVERGED] != 0) mask |= masks[register];
            Arrays.fill(masks, register, Access.end(write), mask);
        }
        if (instruction.writes(Registers.EXEC_LO) || instruction.writes(Registers.EXEC_HI)) masks[DIVERGED] = UNKNOWN;
    }

    /** The mask of what {@code half} computes, whose operands are those of {@code whole} from {@code first} on. */
    private static int result(Instruction whole, Instruction half, int first, int[] masks) {
        if (!half.modifiers().isEmpty()) return UNKNOWN;
        int a = source(whole, half, first, 1, masks);
        int b = source(whole, half, first, 2, masks);
        int c = source(whole, half, first, 3, masks);
        String mnemonic = half.opcode().mnemonic();
        String operation = mnemonic.substring(mnemonic.startsWith("v_dual_") ? "v_dual_".length() : "v_".length());
        return switch (operation) {
            case "lshlrev_b32" -> left(b, half, 1);
            case "lshl_b32" -> left(a, half, 2);
            case "lshrrev_b32" -> right(b, half, 1);
            case "lshr_b32" -> right(a, half, 2);
            case "lshl_or_b32" -> left(a, half, 2) | c;
            case "lshl_add_u32" -> plus(left(a, half, 2), c);
            case "add_lshl_u32" -> left(plus(a, b), half, 3);
            // The scalar form packs offset and width into one operand, and has no fourth.
            case "bfe_u32" -> right(a, half, 2) & (half.constant(3, -1) < 0 ? UNKNOWN : ~(UNKNOWN << c));
            default -> RULES.getOrDefault(operation, (_, _, _) -> UNKNOWN).apply(a, b, c);
        };
    }

    private static int source(Instruction whole, Instruction half, int first, int index, int[] masks) {
        if (index >= half.operands().size()) return UNKNOWN;
        if (!(half.operands().get(index) instanceof Operand.Register register))
            return (int) half.constant(index, UNKNOWN);
        if (!register.isPlain() || Shape.isZeroTest(register)) return UNKNOWN;
        for (int read : whole.reads()) {
            if (Access.operand(read) == first + index) return masks[Access.first(read)];
        }
        return UNKNOWN;
    }

    private static int left(int mask, Instruction instruction, int amountOperand) {
        long amount = instruction.constant(amountOperand, -1);
        return amount < 0 ? UNKNOWN : mask << amount;
    }

    private static int right(int mask, Instruction instruction, int amountOperand) {
        long amount = instruction.constant(amountOperand, -1);
        return amount < 0 ? UNKNOWN : mask >>> amount;
    }

    /** No carry reaches a bit that none reaches in the sum of the largest values. */
    private static int plus(int a, int b) {
        return a | b | (a + b);
    }

    /** A product is a sum of shifted copies. */
    private static int times(int a, int b) {
        int mask = 0;
        for (int rest = b; rest != 0; rest &= rest - 1) mask = plus(mask, a << Integer.numberOfTrailingZeros(rest));
        long largest = Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b);
        return mask & (int) (-1L >>> Long.numberOfLeadingZeros(largest | 1));
    }
}
