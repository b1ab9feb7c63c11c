package dev.wavesmith.check;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * The values that an SGPR may hold: from {@code first} up to {@code last}, wrapping around at 32 bits. So any
 * comparison with a constant, signed or not, holds on one range and fails on another.
 *
 * @param sgpr its number, from 0
 */
record ValueRange(int sgpr, int first, int last) {
    /** What {@code s_mov} of a constant leaves in its destination; null for any other instruction. */
    static @Nullable ValueRange assignedBy(Instruction move) {
        if (!move.is(Kind.SALU) || !(move.is("s_mov_b32") || move.is("s_movk_i32"))) return null;
        return relation(move, "eq", true, move.is("s_movk_i32"));
    }

    /** Where an SGPR's comparison with a constant sets SCC; null for any other instruction, or if it always or never does. */
    static @Nullable ValueRange testedBy(Instruction compare) {
        String name = compare.opcode().mnemonic();
        boolean isShort = name.startsWith("s_cmpk_");
        boolean isSigned = name.endsWith("_i32");
        if (!(isShort || name.startsWith("s_cmp_")) || !(isSigned || name.endsWith("_u32"))) return null;
        String relation = name.substring(name.indexOf('_', "s_cmp".length()) + 1, name.lastIndexOf('_'));
        return relation(compare, relation, isSigned, isShort);
    }

    private static @Nullable ValueRange relation(
            Instruction instruction, String relation, boolean isSigned, boolean isShort) {
        if (instruction.operands().size() != 2
                || !(instruction.operands().get(0) instanceof Operand.Register register)
                || !(instruction.operands().get(1) instanceof Operand.Constant constant)
                || !Registers.isSgpr(register.first())
                || constant.isFloat()) return null;
        int sgpr = register.first() - Registers.SGPR0;
        int value = (int) constant.value();
        if (isShort) value = isSigned ? (short) value : (char) value;
        int least = isSigned ? Integer.MIN_VALUE : 0;
        int most = least - 1;
        return switch (relation) {
            case "eq" -> new ValueRange(sgpr, value, value);
            case "lg" -> new ValueRange(sgpr, value + 1, value - 1);
            case "lt" -> value == least ? null : new ValueRange(sgpr, least, value - 1);
            case "ge" -> value == least ? null : new ValueRange(sgpr, value, most);
            case "le" -> value == most ? null : new ValueRange(sgpr, least, value);
            case "gt" -> value == most ? null : new ValueRange(sgpr, value + 1, most);
            default -> null;
        };
    }

    ValueRange complement() {
        return new ValueRange(sgpr, last + 1, first - 1);
    }

    /** Whether some value lies in this and in all of {@code known} that are of its SGPR. If so, one of them starts at one. */
    boolean agreesWith(Collection<ValueRange> known) {
        if (allows(first, known)) return true;
        for (ValueRange other : known) {
            if (other.sgpr == sgpr && contains(other.first) && allows(other.first, known)) return true;
        }
        return false;
    }

    private boolean allows(int value, Collection<ValueRange> known) {
        for (ValueRange other : known) {
            if (other.sgpr == sgpr && !other.contains(value)) return false;
        }
        return true;
    }

    private boolean contains(int value) {
        return Integer.compareUnsigned(value - first, last - first) <= 0;
    }
}
