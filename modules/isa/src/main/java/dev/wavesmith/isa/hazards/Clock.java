package dev.wavesmith.isa.hazards;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a hazard's distance is counted in, and what makes up a shortfall. */
public enum Clock {
    /** Each instruction is one, and {@code s_nop n} is n + 1. */
    WAIT_STATES("wait states"),
    VALUS("VALU instructions"),
    /** As {@link #VALUS}, but {@code v_nop} does not count. */
    REAL_VALUS("VALU instructions other than v_nop"),
    /** As {@link #VALUS}, and anything that waits for all vector results ends the hazard. */
    VA_VDST("VALU instructions"),
    /** Only what lets memory instructions read their VGPRs counts. */
    VM_VSRC("waits for vm_vsrc"),
    /** Only a wait for {@code vm_vsrc} itself counts. */
    VM_VSRC_WAIT("waits for vm_vsrc"),
    /** Only a wait for every ALU counter counts. */
    ALU_IDLE("waits for all ALU counters"),
    SGPR_WRITES("SGPR writes"),
    /** Wait states; a VALU instruction or a wait ends the hazard. */
    UNTIL_VALU("wait states"),
    /** Anything that ends a run of scalar memory instructions. */
    SMEM_CLAUSE("instructions of another kind"),
    VMEM_CLAUSE("instructions of another kind");

    /** The ticks of an instruction that ends a hazard outright; more than any distance. */
    public static final int ENDS = 100;

    /** The longest {@code s_nop} that every target honours. */
    private static final int LONGEST_NOP = 8;

    private static final int NOP_MASK = 0xf;

    private final String units;

    Clock(String units) {
        this.units = units;
    }

    /** What its ticks are, in words. */
    public String units() {
        return units;
    }

    /** How far an instruction between the two of a hazard puts them apart. */
    public int ticks(Instruction instruction, Generation generation) {
        return switch (this) {
            case WAIT_STATES -> instruction.is(Kind.NOP) ? ((int) instruction.constant(0, 0) & NOP_MASK) + 1 : 1;
            case VALUS -> count(isVectorAlu(instruction));
            case REAL_VALUS -> count(isVectorAlu(instruction) && !instruction.is("v_nop"));
            case VA_VDST ->
                sendsVgprs(instruction) || drains(instruction, generation, Counter.VA_VDST)
                        ? ENDS
                        : count(isVectorAlu(instruction));
            case VM_VSRC ->
                count(isVectorAlu(instruction)
                        || instruction.is(Kind.EXPORT)
                        || drains(instruction, generation, Counter.VM_VSRC)
                        || drains(instruction, generation, Counter.LOAD, Counter.DS, Counter.EXP));
            case VM_VSRC_WAIT -> count(drains(instruction, generation, Counter.VM_VSRC));
            case ALU_IDLE -> count(drains(instruction, generation, Counter.VA_VDST, Counter.VA_SDST, Counter.SA_SDST));
            case SGPR_WRITES ->
                drains(instruction, generation, Counter.SA_SDST, Counter.VA_SDST)
                        ? ENDS
                        : count(writesSgpr(instruction));
            case UNTIL_VALU ->
                isVectorAlu(instruction) || instruction.is(Kind.WAIT)
                        ? ENDS
                        : WAIT_STATES.ticks(instruction, generation);
            case SMEM_CLAUSE -> count(!instruction.is(Kind.SMEM));
            case VMEM_CLAUSE ->
                count(instruction.isOpaque() || !instruction.opcode().kind().isVectorMemory());
        };
    }

    /** Instructions that make up {@code missing} ticks before {@code second} and change nothing else. */
    public List<Instruction> filler(int missing, Instruction second, Target target) {
        return switch (this) {
            case WAIT_STATES, UNTIL_VALU, SMEM_CLAUSE, VMEM_CLAUSE -> nops(missing, target);
            case VALUS -> Collections.nCopies(missing, Instruction.of(target, "v_nop"));
            case REAL_VALUS -> {
                Operand source = second.operand(Role.SRC0) instanceof Operand.Register register
                        ? Operand.Register.of(register.first(), 1)
                        : Operand.Register.of(Registers.VGPR0, 1);
                yield List.of(Instruction.of(target, "v_mov_b32", source, source));
            }
            case VA_VDST -> drain(target, Counter.VA_VDST);
            case VM_VSRC, VM_VSRC_WAIT -> drain(target, Counter.VM_VSRC);
            case ALU_IDLE ->
                drain(target, Counter.ALL.stream().filter(Counter::isAlu).toArray(Counter[]::new));
            case SGPR_WRITES -> drain(target, Counter.SA_SDST, Counter.VA_SDST);
        };
    }

    /** The ticks that the {@link #filler} for {@code missing} ticks is worth. */
    public int ticksOfFiller(int missing) {
        return this == VA_VDST || this == SGPR_WRITES ? ENDS : missing;
    }

    private static List<Instruction> nops(int waitStates, Target target) {
        List<Instruction> nops = new ArrayList<>();
        for (int left = waitStates; left > 0; left -= LONGEST_NOP) {
            nops.add(Instruction.of(target, "s_nop", Operand.Constant.of(Math.min(left, LONGEST_NOP) - 1)));
        }
        return nops;
    }

    private static List<Instruction> drain(Target target, Counter... counters) {
        Wait wait = Wait.NONE;
        for (Counter counter : counters) wait = wait.with(counter, 0);
        return WaitCodec.encode(wait, target);
    }

    private static boolean drains(Instruction instruction, Generation generation, Counter... counters) {
        Wait wait = WaitCodec.decode(instruction, generation);
        for (Counter counter : counters) {
            if (wait.limit(counter) != 0) return false;
        }
        return true;
    }

    static boolean isVectorAlu(Instruction instruction) {
        return !instruction.isOpaque() && instruction.opcode().kind().isVectorAlu();
    }

    private static boolean sendsVgprs(Instruction instruction) {
        return !instruction.isOpaque() && Group.MEMORY.admits(instruction.opcode());
    }

    private static boolean writesSgpr(Instruction instruction) {
        if (instruction.is(Kind.SMEM)) return false;
        for (int write : instruction.writes()) {
            if (!Registers.isVector(Access.first(write)) && Access.first(write) < Registers.SCC) return true;
        }
        return false;
    }

    private static int count(boolean counts) {
        return counts ? 1 : 0;
    }
}
