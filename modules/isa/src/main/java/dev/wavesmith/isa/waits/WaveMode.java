package dev.wavesmith.isa.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Operand.HardwareRegister;
import dev.wavesmith.isa.program.Registers;
import java.util.BitSet;
import java.util.List;

/**
 * The state that decides which events software must wait for. Step it along a path, and join it where paths meet.
 *
 * <ul>
 *   <li>In expert scheduling mode (gfx12) the hardware stops tracking {@code va_vdst} and {@code vm_vsrc}.
 *   <li>In multi-group replay mode (gfx1250) it stops waiting for {@code xcnt} at the end of a run of memory
 *       instructions.
 *   <li>An SGPR is <em>exposed</em> once the vector ALU has read it (gfx12.0: either of its pair, for good; gfx11 in
 *       wave64: as a lane mask, until its next write). A write to an exposed SGPR is not forwarded to later readers.
 * </ul>
 */
public final class WaveMode {
    private static final int EXPERT_BIT = 1;
    private static final int REPLAY_BIT = 25;
    /** This many lanes' worth of {@code ds_nop} in a row ends all exposure. */
    private static final int LANES_PER_DS_NOP = 8;

    private final Generation generation;
    private final int waveSize;
    private final BitSet exposed = new BitSet();
    private boolean isExpert;
    private boolean isReplaying;
    private int dsNops;

    /** The state in which a wave starts. */
    public WaveMode(Generation generation, int waveSize) {
        this.generation = generation;
        this.waveSize = waveSize;
    }

    public WaveMode copy() {
        WaveMode copy = new WaveMode(generation, waveSize);
        copy.join(this);
        return copy;
    }

    /** Adds what may hold on another path, and says whether that was news. */
    public boolean join(WaveMode other) {
        int before = exposed.cardinality();
        boolean changed = (other.isExpert && !isExpert) || (other.isReplaying && !isReplaying);
        isExpert |= other.isExpert;
        isReplaying |= other.isReplaying;
        exposed.or(other.exposed);
        return changed || exposed.cardinality() != before;
    }

    /** Unknown code has run, as before a function's entry or during a call. */
    public void afterUnknownCode() {
        isReplaying = generation == Generation.GFX1250;
        if (generation == Generation.GFX12) exposed.set(0, Registers.EXEC_LO - Registers.SGPR0);
    }

    /** False where the hardware has none of these modes. */
    public boolean canChange() {
        return generation.atLeast(Generation.GFX12) || hasExposure();
    }

    public boolean isExpert() {
        return isExpert;
    }

    /** Whether an event guards its registers in this mode. */
    public boolean enables(Event event) {
        return switch (event.stage()) {
            case COMPUTED, READ -> isExpert;
            case TRANSLATED -> isReplaying;
            case COMMITTED -> !exposed.isEmpty();
            case SENT, DONE -> true;
        };
    }

    /** SGPRs, VCC and the trap registers. */
    static boolean canBeExposed(int register) {
        return register >= Registers.SGPR0 && register < Registers.EXEC_LO;
    }

    public boolean isExposed(int access) {
        if (!canBeExposed(Access.first(access))) return false;
        int next = exposed.nextSetBit(Access.first(access) - Registers.SGPR0);
        return next >= 0 && next < Access.end(access) - Registers.SGPR0;
    }

    /** Applies an instruction's reads. Call it before asking whether the instruction's own writes are exposed. */
    public void read(Instruction instruction) {
        if (!hasExposure() || instruction.isOpaque()) return;
        dsNops = instruction.is(Kind.LDS) && instruction.is("ds_nop") ? dsNops + 1 : 0;
        if (dsNops >= waveSize / LANES_PER_DS_NOP) exposed.clear();
        if (!instruction.opcode().kind().isVectorAlu()) return;
        for (int read : instruction.reads()) {
            if (!canBeExposed(Access.first(read))) continue;
            int first = Access.first(read) - Registers.SGPR0;
            if (generation == Generation.GFX12) exposed.set(first & ~1, (first | 1) + 1);
            else if (instruction.readsAsLaneMask(read)) exposed.set(first, first + Access.count(read));
        }
    }

    /** Applies an instruction's writes. */
    public void write(Instruction instruction) {
        if (generation == Generation.GFX11 && hasExposure()) {
            for (int write : instruction.writes()) {
                int first = Access.first(write) - Registers.SGPR0;
                if (first >= 0) exposed.clear(first, first + Access.count(write));
            }
        }
        if (!instruction.is(Kind.CONTROL) || !generation.atLeast(Generation.GFX12)) return;
        isExpert = bitAfter(instruction, HardwareRegister.SCHED_MODE, EXPERT_BIT, isExpert);
        if (generation == Generation.GFX1250)
            isReplaying = bitAfter(instruction, HardwareRegister.MODE, REPLAY_BIT, isReplaying);
    }

    /** The scalar ALU lets the vector ALU's scalar results land before it reads an exposed register. */
    public List<Event> drainedBy(Instruction instruction) {
        if (generation != Generation.GFX12
                || instruction.isOpaque()
                || !instruction.opcode().encoding().isScalar()) return List.of();
        boolean readsVcc = false;
        boolean readsOther = false;
        for (int read : instruction.reads()) {
            if (!isExposed(read)) continue;
            if (Registers.isVcc(Access.first(read))) readsVcc = true;
            else readsOther = true;
        }
        if (readsVcc) return readsOther ? List.of(Event.VALU_VCC, Event.VALU_SGPR) : List.of(Event.VALU_VCC);
        return readsOther ? List.of(Event.VALU_SGPR) : List.of();
    }

    private boolean hasExposure() {
        return generation == Generation.GFX12 || (generation == Generation.GFX11 && waveSize == 64);
    }

    /** A value that comes from a register may have any bit set. */
    private static boolean bitAfter(Instruction instruction, int register, int bit, boolean before) {
        HardwareRegister bits = instruction.hardwareRegister();
        if (bits == null || !bits.overlaps(register, bit, 1)) return before;
        return (instruction.constant(1, -1) >> (bit - bits.offset()) & 1) != 0;
    }
}
