package dev.wavesmith.timing.model;

import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Numbers the runs of registers that some code only ever uses whole. A matrix instruction then has three or four cells
 * to look up, and not dozens of registers.
 */
final class Cells {
    private final int[] byRegister = new int[Registers.COUNT];

    Cells(Instruction[] code) {
        BitSet starts = new BitSet();
        for (Instruction instruction : code) {
            cut(instruction.reads(), starts);
            cut(instruction.writes(), starts);
        }
        for (int register = 1; register < byRegister.length; register++) {
            byRegister[register] = byRegister[register - 1] + (starts.get(register) ? 1 : 0);
        }
    }

    private static void cut(int[] accesses, BitSet starts) {
        for (int access : accesses) {
            starts.set(Access.first(access));
            starts.set(Access.end(access));
        }
    }

    int count() {
        return byRegister[Registers.COUNT - 1] + 1;
    }

    /** Without the floating-point mode, which holds nothing up. */
    int[] of(int[] accesses) {
        int[] cells = {};
        for (int access : accesses) {
            if (Access.first(access) == Registers.MODE) continue;
            int first = byRegister[Access.first(access)];
            int known = cells.length;
            cells = Arrays.copyOf(cells, known + byRegister[Access.end(access) - 1] - first + 1);
            for (int i = known; i < cells.length; i++) cells[i] = first + i - known;
        }
        return cells;
    }
}
