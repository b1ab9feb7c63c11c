package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand.Register;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a plain LDS load or store goes from its address: one or two runs of {@code size} bytes. */
final class LdsShape {
    private static final Pattern MNEMONIC =
            Pattern.compile("ds_(?:read|write|load|store)(2|_2addr)?(st64|_stride64)?_[biu](\\d+)(?:_d16|_d16_hi)?");
    private static final int STRIDE = 64;

    private final long[] offsets;
    private final int size;

    private LdsShape(int size, long... offsets) {
        this.offsets = offsets;
        this.size = size;
    }

    /** Null for atomics, transposing loads and the like. */
    static @Nullable LdsShape of(Instruction access) {
        Matcher name = MNEMONIC.matcher(access.opcode().mnemonic());
        if (!name.matches() || !(access.operand(Slot.Role.VADDR) instanceof Register)) return null;
        for (Modifier modifier : access.modifiers()) {
            if (modifier.text() != null || !modifier.name().startsWith("offset")) return null;
        }
        int size = Integer.parseInt(name.group(3)) / Byte.SIZE;
        if (name.group(1) == null) return new LdsShape(size, access.modifier("offset", 0));
        long unit = name.group(2) == null ? size : (long) size * STRIDE;
        return new LdsShape(size, unit * access.modifier("offset0", 0), unit * access.modifier("offset1", 0));
    }

    long[] offsets() {
        return offsets;
    }

    int size() {
        return size;
    }
}
