package dev.wavesmith.isa.hazards;

import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Slot.Role;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import java.util.List;

/** The registers of an instruction that a hazard rule is about. */
public enum Part {
    /** The rule holds whatever registers the two instructions use. */
    NONE,
    RESULTS,
    VECTOR_RESULTS,
    /** Everything that it reads, EXEC included. */
    SOURCES,
    VECTOR_SOURCES,
    /** The scalar registers that it reads as values. */
    SCALAR_SOURCES,
    /** A condition or carry-in, in VCC or SGPRs. */
    LANE_MASK,
    /** Its VGPRs and AGPRs, read or written. */
    VECTORS,
    /** The C input of a matrix or dot instruction. */
    ACCUMULATOR,
    /** Its other vector inputs: A, B, scales and the sparsity index. */
    FACTORS,
    /** What DPP takes from other lanes. */
    FIRST_SOURCE,
    STORED_DATA,
    LANE_SELECT,
    VCC,
    M0;

    /** Whether it can hold such an access at all. */
    boolean admits(boolean isWrite, boolean isVector) {
        return switch (this) {
            case NONE -> false;
            case RESULTS -> isWrite;
            case VECTOR_RESULTS -> isWrite && isVector;
            case SOURCES -> !isWrite;
            case VECTORS -> isVector;
            case VECTOR_SOURCES, ACCUMULATOR, FACTORS, FIRST_SOURCE, STORED_DATA -> !isWrite && isVector;
            case SCALAR_SOURCES, LANE_MASK, LANE_SELECT, VCC, M0 -> !isWrite && !isVector;
        };
    }

    boolean hasWrite(int access) {
        return admits(true, Registers.isVector(Access.first(access)));
    }

    boolean hasRead(Instruction instruction, int access) {
        int register = Access.first(access);
        boolean isVector = Registers.isVector(register);
        return switch (this) {
            case NONE, RESULTS, VECTOR_RESULTS -> false;
            case SOURCES -> register != Registers.MODE;
            case VECTOR_SOURCES, VECTORS -> isVector;
            case SCALAR_SOURCES ->
                !isVector && Access.operand(access) != Access.IMPLICIT && !instruction.readsAsLaneMask(access);
            case LANE_MASK -> instruction.readsAsLaneMask(access);
            case ACCUMULATOR -> isVector && accumulates(instruction, access);
            case FACTORS -> isVector && !accumulates(instruction, access);
            case FIRST_SOURCE -> has(instruction, access, Role.SRC0);
            case STORED_DATA -> has(instruction, access, Role.VDATA);
            case LANE_SELECT -> has(instruction, access, Role.SRC1);
            case VCC -> Registers.isVcc(register);
            case M0 -> register == Registers.M0;
        };
    }

    private static boolean accumulates(Instruction instruction, int access) {
        return has(instruction, access, Role.VDST)
                || (has(instruction, access, Role.SRC2) && !instruction.has(Trait.SPARSE));
    }

    private static boolean has(Instruction instruction, int access, Role role) {
        List<Slot> slots = instruction.form().slots();
        return Access.operand(access) < slots.size()
                && slots.get(Access.operand(access)).role() == role;
    }
}
