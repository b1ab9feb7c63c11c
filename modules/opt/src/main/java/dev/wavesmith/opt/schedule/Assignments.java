package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.pass.Instructions;
import java.util.regex.Pattern;

/**
 * Code that macros unroll has a {@code .set} between any two steps. An instruction may move past one if it is then
 * written with numbers, since its symbols may have other values on the far side.
 */
final class Assignments {
    /** A value with a dot may depend on its place, as {@code .} and {@code .amdgcn.next_free_vgpr} do. */
    private static final Pattern PLAIN =
            Pattern.compile("(?:\\.(?:set|equ)\\s+[\\w$.]+\\s*,|[\\w$][\\w$.]*\\s*=)[^.]*");

    private Assignments() {}

    static boolean isAssignment(Statement statement) {
        return statement instanceof Directive directive
                && directive.kind() == Directive.Kind.OTHER
                && PLAIN.matcher(directive.toString()).matches();
    }

    /** False if part of it is kept as text that may hold symbols, as in {@code swizzle(SWAP, n)}. */
    static boolean canResolve(Instruction instruction) {
        return instruction.span() == null
                || (Instructions.isEditable(instruction)
                        && resolved(instruction).toString().indexOf('(') < 0);
    }

    static Instruction resolved(Instruction instruction) {
        Instruction result = instruction.withOperands(
                instruction.operands().stream().map(Assignments::resolved).toList());
        Instruction second = instruction.dual();
        return second == null ? result : result.withDual(resolved(second));
    }

    private static Operand resolved(Operand operand) {
        return switch (operand) {
            case Register register -> register.movedTo(register.first(), null);
            case Operand.RegisterList list ->
                new Operand.RegisterList(list.registers().stream()
                        .map(register -> register.movedTo(register.first(), null))
                        .toList());
            case Constant constant when !constant.isFloat() -> Constant.of(constant.value());
            default -> operand;
        };
    }
}
