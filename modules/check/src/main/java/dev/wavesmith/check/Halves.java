package dev.wavesmith.check;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Slot.Role;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Half;
import dev.wavesmith.isa.program.Instruction;

/**
 * While a 16-bit load is in flight, a store may read the register's other half. Nothing else may touch the register,
 * since the ALU works on all of it. On gfx9 the load itself may clear the other half.
 */
final class Halves {
    private Halves() {}

    /** The part of {@code write} that a load fills. */
    static int loaded(Instruction load, int write, Generation generation) {
        String name = load.opcode().mnemonic();
        if (generation == Generation.GFX9 || !name.contains("_d16") || name.contains("format")) return whole(write);
        return with(write, name.contains("_d16_hi") ? Half.HIGH : Half.LOW);
    }

    /** The part of {@code read} that a load must have filled. */
    static int read(Instruction reader, int read) {
        String name = reader.opcode().mnemonic();
        int operand = Access.operand(read);
        boolean isData = operand == reader.form().indexOf(Role.VDATA)
                || operand == reader.form().indexOf(Role.DATA0);
        if (!isData || reader.has(Trait.LOAD) || name.contains("format")) return whole(read);
        if (name.contains("_d16_hi")) return with(read, Half.HIGH);
        boolean isNarrow =
                name.endsWith("_b16") || name.endsWith("_b8") || name.endsWith("_short") || name.endsWith("_byte");
        return with(read, isNarrow ? Half.LOW : Half.WHOLE);
    }

    static int whole(int access) {
        return with(access, Half.WHOLE);
    }

    private static int with(int access, Half half) {
        return Access.of(Access.first(access), Access.count(access), half, Access.operand(access));
    }
}
