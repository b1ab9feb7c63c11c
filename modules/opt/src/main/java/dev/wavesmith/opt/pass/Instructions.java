package dev.wavesmith.opt.pass;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Label;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The classes of instruction that several passes ask about. An opaque instruction is in none of them. */
public final class Instructions {
    /** An address is complete this many instructions after {@code s_getpc} at the latest. */
    private static final int LONGEST_ADDRESS_SEQUENCE = 8;

    private static final Set<String> UNRULY = Set.of("s_trap", "s_setvskip", "s_alloc_vgpr");

    private Instructions() {}

    public static boolean transfersControl(Instruction instruction) {
        return !instruction.isOpaque() && instruction.opcode().kind().transfersControl();
    }

    public static boolean isMemory(Instruction instruction) {
        return !instruction.isOpaque() && instruction.opcode().kind().isMemory();
    }

    public static boolean isVectorAlu(Instruction instruction) {
        return !instruction.isOpaque() && instruction.opcode().kind().isVectorAlu();
    }

    public static boolean isNop(Instruction instruction) {
        return instruction.is(Kind.NOP) || (instruction.is(Kind.VALU) && instruction.is("v_nop"));
    }

    public static boolean isAluWait(Instruction instruction) {
        return instruction.is(Kind.WAIT) && (instruction.is("s_wait_alu") || instruction.is("s_waitcnt_depctr"));
    }

    /** {@code s_delay_alu} or {@code s_clause}, which speak of the instructions that follow them. */
    public static boolean isIssueHint(Instruction instruction) {
        return instruction.is(Kind.HINT) && (instruction.is("s_delay_alu") || instruction.is("s_clause"));
    }

    /** A wait, nop, hint or bank switch: what the pipeline takes out and works out anew. */
    public static boolean isGuard(Instruction instruction) {
        return instruction.is(Kind.WAIT) || isNop(instruction) || isIssueHint(instruction) || isBankSwitch(instruction);
    }

    /** Whether it may read or write registers that it does not name, or make later instructions do so. */
    public static boolean mayUseAnyRegister(Instruction instruction) {
        if (instruction.isOpaque() || instruction.has(Trait.INDEXED)) return true;
        if (!instruction.has(Trait.EFFECTS) || isMemory(instruction)) return false;
        String name = instruction.opcode().mnemonic();
        return name.startsWith("s_set_gpr_idx") || name.startsWith("s_subvector_loop") || UNRULY.contains(name);
    }

    /** False for one that is written as data words, which would go on saying the old thing. */
    public static boolean isEditable(Instruction instruction) {
        return instruction.annotations().words() == null;
    }

    /** A memory instruction whose result goes to registers. */
    public static boolean isLoad(Instruction instruction) {
        return isMemory(instruction) && instruction.writes().length > 0;
    }

    public static boolean isBankSwitch(Instruction instruction) {
        return instruction.is(Kind.CONTROL) && instruction.is("s_set_vgpr_msb");
    }

    public static boolean isGetPc(Instruction instruction) {
        return instruction.is(Kind.SALU) && (instruction.is("s_getpc_b64") || instruction.is("s_get_pc_i64"));
    }

    /** Arithmetic whose results depend on its operands alone, and that does nothing else. */
    public static boolean isPure(Instruction instruction) {
        if (!instruction.is(Kind.SALU) && !isVectorAlu(instruction)) return false;
        if (instruction.has(Trait.EFFECTS) || instruction.has(Trait.INDEXED)) return false;
        return instruction.writes().length > 0 && instruction.symbol() == null && !isGetPc(instruction);
    }

    /** Whether it reads or writes LDS, if only perhaps. A permute goes through the unit and touches no memory. */
    public static boolean touchesLds(Instruction instruction) {
        if (instruction.is(Kind.LDS)) {
            return instruction.has(Trait.LOAD) || instruction.has(Trait.STORE) || instruction.has(Trait.EFFECTS);
        }
        return instruction.is(Kind.FLAT)
                || instruction.is(Kind.LDS_DIRECT)
                || (isMemory(instruction) && instruction.transfersLds());
    }

    /** Whether it {@link #touchesLds} and may write there. */
    public static boolean writesLds(Instruction instruction) {
        if (!touchesLds(instruction)) return false;
        if (instruction.transfersLds()) return !instruction.opcode().mnemonic().contains("store");
        return instruction.has(Trait.STORE) || instruction.has(Trait.EFFECTS);
    }

    /** Whether it may write memory other than LDS. The facts call a prefetch a store, but it changes nothing. */
    public static boolean writesGlobal(Instruction instruction) {
        if (!isMemory(instruction) || instruction.is(Kind.LDS) || !instruction.has(Trait.STORE)) return false;
        return instruction.transfersLds()
                ? !writesLds(instruction)
                : !instruction.opcode().mnemonic().contains("prefetch");
    }

    /** Whether the author's tokens show that the two use different parts of LDS. */
    public static boolean haveDisjointTokens(Instruction one, Instruction other) {
        List<Integer> tokens = one.annotations().tokens();
        List<Integer> others = other.annotations().tokens();
        return !tokens.isEmpty() && !others.isEmpty() && Collections.disjoint(tokens, others);
    }

    /**
     * The instructions from each {@code s_getpc} through the last that adds a label to it. The label's distance is
     * taken from where that instruction stands, so nothing may come between them or leave.
     */
    public static BitSet addressSequences(Instruction[] code) {
        BitSet glued = new BitSet();
        for (int at = 0; at < code.length; at++) {
            if (!isGetPc(code[at])) continue;
            glued.set(at);
            for (int next = at + 1; next < Math.min(code.length, at + LONGEST_ADDRESS_SEQUENCE); next++) {
                if (transfersControl(code[next]) || isGetPc(code[next])) break;
                if (code[next].symbol() != null) glued.set(at, next + 1);
            }
        }
        return glued;
    }

    /** Whether the two are the same operation on the same logical registers. */
    public static boolean isSame(Instruction one, Instruction other) {
        if (one == other) return true;
        if (one.isOpaque() || other.isOpaque() || one.dual() != null || other.dual() != null) return false;
        return one.opcode() == other.opcode()
                && one.banks() == other.banks()
                && one.operands().equals(other.operands())
                && one.modifiers().equals(other.modifiers());
    }

    /** The block's label, or a name made from its number. */
    public static String blockName(ControlFlow flow, int block) {
        Label label = flow.label(block);
        return label != null ? label.name() : block == 0 ? "entry" : "bb" + block;
    }
}
