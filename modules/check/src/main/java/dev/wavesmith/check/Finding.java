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
        Basis basis,
        Instruction instruction,
        @Nullable Instruction producer,
        String message,
        List<Instruction> mend) {
    /** A finding under a rule that always holds. */
    Finding(Severity severity, String rule, Instruction instruction, String message, List<Instruction> mend) {
        this(severity, rule, Basis.ALWAYS, instruction, null, message, mend);
    }

    /** When its rule holds, from the likeliest to matter to the least. */
    public enum Basis {
        ALWAYS,
        /** Only if page faults are replayed. */
        REPLAY,
        /** LLVM keeps to it, but the kernels of AMD's own libraries do not. */
        LLVM_ONLY
    }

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
