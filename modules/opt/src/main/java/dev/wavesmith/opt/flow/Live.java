package dev.wavesmith.opt.flow;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.pass.Instructions;
import java.util.BitSet;

/**
 * The registers whose values may still be read, at one point of a backward walk.
 *
 * <p>A vector write replaces only the lanes that EXEC turns on. So there are two sets: what is live in those lanes,
 * which a write ends, and what is live in any lane, which no write ends. Where EXEC changes, the first becomes the
 * second.
 */
public final class Live {
    private static final int SCRATCH_BASE = Registers.SGPR0 + 102;

    private final BitSet inActiveLanes;
    private final BitSet inAnyLane;

    private Live(BitSet inActiveLanes, BitSet inAnyLane) {
        this.inActiveLanes = inActiveLanes;
        this.inAnyLane = inAnyLane;
    }

    public static Live nothing() {
        return new Live(new BitSet(Registers.COUNT), new BitSet(Registers.COUNT));
    }

    public static Live everything() {
        Live live = nothing();
        live.addAll();
        return live;
    }

    public Live copy() {
        return new Live((BitSet) inActiveLanes.clone(), (BitSet) inAnyLane.clone());
    }

    public boolean contains(int register) {
        return inActiveLanes.get(register);
    }

    /** Whether anything that the instruction writes may be read. */
    public boolean needs(Instruction instruction) {
        for (int write : instruction.writes()) {
            if (holdsAny(inActiveLanes, write)) return true;
            if (holdsAny(inAnyLane, write) && (instruction.is(Kind.MATRIX) || !instruction.reads(Registers.EXEC_LO)))
                return true;
        }
        return false;
    }

    private static boolean holdsAny(BitSet live, int access) {
        int next = live.nextSetBit(Access.first(access));
        return next >= 0 && next < Access.end(access);
    }

    /** Steps from after an instruction to before it. */
    public void stepBack(Instruction instruction) {
        if (Instructions.mayUseAnyRegister(instruction)) {
            addAll();
            return;
        }
        boolean changesExec = false;
        for (int write : instruction.writes()) {
            changesExec |= Registers.isExec(Access.first(write));
            // With tfe, a load that fails leaves its registers as they were.
            if (!Access.merges(write) && !(Instructions.isMemory(instruction) && instruction.has("tfe")))
                inActiveLanes.clear(Access.first(write), Access.end(write));
        }
        if (changesExec) inActiveLanes.or(inAnyLane);
        for (int read : instruction.reads()) {
            inActiveLanes.set(Access.first(read), Access.end(read));
            if (Registers.isVector(Access.first(read))) inAnyLane.set(Access.first(read), Access.end(read));
        }
    }

    /** Whether it can be deleted: it only computes, and nothing reads what it writes. */
    public boolean isDead(Instruction instruction) {
        if (needs(instruction)) return false;
        for (int write : instruction.writes()) {
            if (hasHiddenReaders(write)) return false;
        }
        return Instructions.isPure(instruction);
    }

    /** The hardware reads M0, EXEC, the trap registers and the scratch base, which may be s[102:103], unasked. */
    private static boolean hasHiddenReaders(int write) {
        int first = Access.first(write);
        return first >= Registers.TTMP0
                ? first != Registers.SCC
                : Access.end(write) > SCRATCH_BASE && first < SCRATCH_BASE + 2;
    }

    public void addAll() {
        inActiveLanes.set(0, Registers.COUNT);
        inAnyLane.set(0, Registers.SGPR0);
    }

    boolean join(Live other) {
        int before = inActiveLanes.cardinality() + inAnyLane.cardinality();
        inActiveLanes.or(other.inActiveLanes);
        inAnyLane.or(other.inAnyLane);
        return inActiveLanes.cardinality() + inAnyLane.cardinality() != before;
    }
}
