package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import java.util.Arrays;
import java.util.List;

/** Hashes all of an instruction but the numbers of its registers and the names of its labels. */
final class Shape {
    // One tag for each sort of operand.
    private static final long VECTOR = 1;
    private static final long SCALAR = 2;
    private static final long IS_ZERO = 3;
    private static final long LIST = 4;
    private static final long INTEGER = 5;
    private static final long FLOAT = 6;
    private static final long SYMBOL = 7;
    private static final long HARDWARE_REGISTER = 8;
    private static final long KEYWORD = 9;

    private Shape() {}

    static long of(Instruction instruction, Behaviour behaviour) {
        long hash = instruction.isOpaque() ? Hash.of(0, instruction.toString()) : behaviour.name();
        List<Operand> operands = instruction.operands();
        for (int i = 0; i < operands.size(); i++) hash = operand(hash, operands.get(i), instruction, behaviour);
        // Modifiers may come in any order.
        long modifiers = 0;
        for (int i = 0; i < instruction.modifiers().size(); i++)
            modifiers += modifier(instruction.modifiers().get(i));
        if (modifiers != 0) hash = Hash.of(hash, modifiers);
        Instruction second = instruction.dual();
        return second == null ? hash : Hash.of(hash, of(second, Behaviour.of(second)));
    }

    /** Whether two instructions do the same to the same registers, apart from where their labels lead. */
    static boolean same(Instruction one, Instruction other) {
        return one == other
                || (of(one, Behaviour.of(one)) == of(other, Behaviour.of(other))
                        && Arrays.equals(one.reads(), other.reads())
                        && Arrays.equals(one.writes(), other.writes()));
    }

    /** Whether it is {@code vccz} or {@code execz}, which the model holds as the registers that they test. */
    static boolean isZeroTest(Operand.Register register) {
        return register.first() >= Registers.VCC_LO
                && register.spelling() != null
                && register.spelling().endsWith("z");
    }

    private static long operand(long hash, Operand operand, Instruction instruction, Behaviour behaviour) {
        return switch (operand) {
            case Operand.Register register -> Hash.of(hash, register(register));
            case Operand.RegisterList list -> {
                long all = LIST;
                for (Operand.Register register : list.registers()) all = Hash.of(all, register(register));
                yield Hash.of(hash, all);
            }
            case Operand.Constant constant -> constant(hash, constant, instruction, behaviour);
            case Operand.Symbol _ -> Hash.of(hash, SYMBOL);
            case Operand.HardwareRegister bits -> Hash.of(Hash.of(hash, HARDWARE_REGISTER), bits.toString());
            case Operand.Keyword keyword -> Hash.of(Hash.of(hash, KEYWORD), keyword.text());
        };
    }

    private static long register(Operand.Register register) {
        long sort = Registers.isVector(register.first()) ? VECTOR : isZeroTest(register) ? IS_ZERO : SCALAR;
        long packed = sort << Byte.SIZE | register.count();
        return (packed << Byte.SIZE | register.half().ordinal()) << Byte.SIZE | register.sourceModifiers();
    }

    private static long constant(long hash, Operand.Constant constant, Instruction instruction, Behaviour behaviour) {
        if (!behaviour.takesDwords())
            return Hash.of(Hash.of(hash, constant.isFloat() ? FLOAT : INTEGER), constant.value());
        long bits = constant.isFloat()
                ? Float.floatToRawIntBits((float) Double.longBitsToDouble(constant.value()))
                : (int) constant.value();
        // s_setreg takes only the low bits. On gfx1250 the rest carry the register banks.
        Operand.HardwareRegister field = instruction.is(Kind.CONTROL) ? instruction.hardwareRegister() : null;
        return Hash.of(Hash.of(hash, INTEGER), field == null ? bits : bits & ((1L << field.size()) - 1));
    }

    private static long modifier(Modifier modifier) {
        String name = modifier.name();
        boolean isDefault = name.startsWith("offset") && modifier.value() == 0 && modifier.text() == null;
        if (isDefault || name.endsWith("_reuse")) return 0;
        long hash = Hash.of(Hash.of(0, name), modifier.value());
        return modifier.text() == null ? hash : Hash.of(hash, modifier.text().replace(" ", ""));
    }
}
