package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of LDS that one lane of a plain load or store touches.
 *
 * @param base the value of the address register
 * @param mask the bits in which that value may differ between lanes
 * @param bytes their offsets from it
 */
record LdsPlace(long base, int mask, List<Long> bytes) {
    /** A mnemonic's parts: two addresses, a stride of 64 elements, and the bits of an element. */
    private static final Pattern PLAIN = Pattern.compile(
            "ds_(?:read|write|load|store)(2|_2addr)?(st64|_stride64)?(?:_tr\\d+)?_[biu](8|16|32|64|96|128)(?:_.*)?");

    private static final int STRIDE = 64;

    /** Null if the instruction's place is not known. */
    static @Nullable LdsPlace of(Instruction instruction, long base, int mask) {
        Matcher parts = PLAIN.matcher(instruction.opcode().mnemonic());
        if (!parts.matches() || instruction.operand(Slot.Role.VADDR) == null) return null;
        for (Modifier modifier : instruction.modifiers()) {
            if (!modifier.name().startsWith("offset") || modifier.text() != null) return null;
        }
        int size = Integer.parseInt(parts.group(3)) / Byte.SIZE;
        long unit = parts.group(2) == null ? size : (long) size * STRIDE;
        List<Long> starts = parts.group(1) == null
                ? List.of(instruction.modifier("offset", 0))
                : List.of(instruction.modifier("offset0", 0) * unit, instruction.modifier("offset1", 0) * unit);
        List<Long> bytes = new ArrayList<>();
        for (long start : starts) {
            for (int i = 0; i < size; i++) bytes.add(start + i);
        }
        return new LdsPlace(Hash.of(base, mask), mask, bytes);
    }

    /** Two lanes' addresses differ by a multiple of their alignment, so only bytes of one residue can meet. */
    long residue(long offset) {
        return Hash.of(base, offset & (Integer.lowestOneBit(mask) - 1));
    }

    /** The most that two lanes' addresses differ by. */
    long reach() {
        return Integer.toUnsignedLong(mask);
    }
}
