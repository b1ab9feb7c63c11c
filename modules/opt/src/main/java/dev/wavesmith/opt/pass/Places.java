package dev.wavesmith.opt.pass;

import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.Arrays;

/** Finds in a kernel's code the instruction that a later version of it came from. */
public final class Places {
    public static final int NONE = -1;

    private final int base;
    private final int[] indexes;

    public Places(Kernel kernel) {
        Instruction[] code = kernel.flow().code();
        int least = Integer.MAX_VALUE;
        int most = -1;
        for (Instruction instruction : code) {
            int place = Scope.place(instruction);
            if (place >= 0) least = Math.min(least, place);
            most = Math.max(most, place);
        }
        this.base = Math.min(least, most + 1);
        this.indexes = new int[most + 1 - base];
        Arrays.fill(indexes, NONE);
        for (int at = 0; at < code.length; at++) {
            if (code[at].span() != null) indexes[Scope.place(code[at]) - base] = at;
        }
    }

    /** {@link #NONE} for an instruction that a pass made. */
    public int indexOf(Instruction instruction) {
        int offset = Scope.place(instruction) - base;
        return offset >= 0 && offset < indexes.length ? indexes[offset] : NONE;
    }
}
