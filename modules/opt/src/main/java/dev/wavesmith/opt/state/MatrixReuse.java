package dev.wavesmith.opt.state;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Lets gfx1250's matrix unit keep an operand that the next matrix instruction uses too. The hint holds only if that
 * one is sure to come next, is the same operation, and finds the registers and EXEC unchanged.
 */
public final class MatrixReuse {
    private static final Map<Slot.Role, String> HINTS =
            new EnumMap<>(Map.of(Slot.Role.SRC0, "matrix_a_reuse", Slot.Role.SRC1, "matrix_b_reuse"));

    private MatrixReuse() {}

    public static boolean hasHint(Instruction instruction) {
        return instruction.is(Kind.MATRIX) && instruction.modifiers().stream().anyMatch(MatrixReuse::isHint);
    }

    /** The {@link Access} of a matrix instruction's A or B; one of no registers if it has none. */
    public static int operand(Instruction matrix, Slot.Role role) {
        for (int read : matrix.reads()) {
            if (Access.operand(read) == matrix.form().indexOf(role)) return read;
        }
        return 0;
    }

    public static Kernel set(Kernel kernel, Context context) {
        if (kernel.target().generation() != Generation.GFX1250) return kernel;
        ControlFlow flow = kernel.flow();
        Instruction[] code = flow.code();
        Rewrite rewrite = new Rewrite(kernel);
        for (int at = 0; at < code.length; at++) {
            if (!code[at].is(Kind.MATRIX) || !context.scope().allows(code[at]) || !Instructions.isEditable(code[at]))
                continue;
            int end = flow.end(flow.blockOf(at));
            int next = at + 1;
            while (next < end && !code[next].is(Kind.MATRIX)) next++;
            List<Modifier> modifiers = new ArrayList<>(code[at].modifiers());
            modifiers.removeIf(MatrixReuse::isHint);
            for (Map.Entry<Slot.Role, String> hint : HINTS.entrySet()) {
                if (next < end && isReused(code, at, next, hint.getKey()))
                    modifiers.add(placeOfHint(modifiers), Modifier.flag(hint.getValue()));
            }
            rewrite.replace(at, code[at].withModifiers(modifiers));
        }
        return rewrite.apply();
    }

    private static boolean isHint(Modifier modifier) {
        return modifier.name().endsWith("_reuse");
    }

    /** The assembler wants the hints ahead of {@code neg_lo}, {@code neg_hi} and {@code clamp}. */
    private static int placeOfHint(List<Modifier> modifiers) {
        int place = 0;
        while (place < modifiers.size()
                && !modifiers.get(place).name().startsWith("neg_")
                && !modifiers.get(place).name().equals("clamp")) place++;
        return place;
    }

    private static boolean isReused(Instruction[] code, int at, int next, Slot.Role role) {
        String name = code[at].opcode().mnemonic();
        // The unscaled f8f6f4 encoding has its formats where the others have the hints.
        if (code[at].opcode() != code[next].opcode() || (name.endsWith("_f8f6f4") && !name.contains("_scale")))
            return false;
        if (name.endsWith("_f4") && !name.contains("_scale")) return false;
        int operand = operand(code[at], role);
        if (operand == 0
                || operand != operand(code[next], role)
                || !formats(code[at]).equals(formats(code[next]))) return false;
        for (int between = at; between < next; between++) {
            Instruction other = code[between];
            if (Instructions.mayUseAnyRegister(other)
                    || Access.overlap(other.writes(), operand)
                    || other.writes(Registers.EXEC_LO)) return false;
        }
        return true;
    }

    private static List<Modifier> formats(Instruction matrix) {
        return matrix.modifiers().stream()
                .filter(modifier ->
                        modifier.name().endsWith("_fmt") || modifier.name().startsWith("neg_"))
                .toList();
    }
}
