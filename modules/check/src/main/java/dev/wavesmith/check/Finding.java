package dev.wavesmith.check;

import dev.wavesmith.isa.program.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the check has to say about an instruction.
 *
 * @param rule a short, stable name, such as {@code missing-wait}
 * @param producer the earlier instruction that it conflicts with, if there is one
 * @param mend for an error or a doubt, what to insert before the instruction; for a remark, what can replace it
 */
public record Finding(
        Severity severity,
        String rule,
        Instruction instruction,
        @Nullable Instruction producer,
        String message,
        List<Instruction> mend) {
    /** How bad it is, worst first. */
    public enum Severity {
        /** On some path the kernel breaks a rule. */
        ERROR,
        /** The check cannot tell whether the kernel is safe here. */
        UNPROVEN,
        /** The kernel is safe, and would still be with a weaker wait or a shorter nop. */
        REMARK
    }
}
