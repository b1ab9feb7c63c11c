package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Half;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;

/** Numbers the smallest parts of the registers that can be written alone: dwords, and from gfx11 on the halves of VGPRs. */
final class Cells {
    /** 1 if a vector register has two cells. */
    private final int shift;

    Cells(Target target) {
        this.shift = target.generation().atLeast(Generation.GFX11) ? 1 : 0;
    }

    int count() {
        return of(Registers.COUNT);
    }

    /** A register's first cell. */
    int of(int register) {
        return Registers.isVector(register)
                ? register << shift
                : register + (Registers.SGPR0 << shift) - Registers.SGPR0;
    }

    int first(int access) {
        return of(Access.first(access)) + (isHalf(access) && Access.half(access) == Half.HIGH ? 1 : 0);
    }

    int end(int access) {
        return isHalf(access) ? first(access) + 1 : of(Access.end(access));
    }

    boolean isVector(int cell) {
        return cell < of(Registers.SGPR0);
    }

    int register(int cell) {
        return isVector(cell) ? cell >> shift : cell - of(Registers.SGPR0) + Registers.SGPR0;
    }

    /** Whether a write leaves old bits in the active lanes of its cells. */
    boolean merges(Instruction instruction, int write) {
        if (Access.merges(write)) return !isHalf(write) || instruction.isDpp();
        // A load that reports a fault leaves its result as it was.
        return instruction.has("tfe") || instruction.has("lwe");
    }

    private boolean isHalf(int access) {
        return shift > 0 && Access.half(access) != Half.WHOLE;
    }
}
