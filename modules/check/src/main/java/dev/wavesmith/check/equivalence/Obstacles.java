package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds what makes a kernel's graph or its register operands untrustworthy, so that no rewrite can be judged. */
final class Obstacles {
    /** Unknown text that cannot branch: a vector or memory mnemonic, or words of which none is a scalar control one. */
    private static final Pattern FALLS_THROUGH = Pattern.compile("(?i)(v|ds|buffer|global|flat|scratch|image|tensor)_.*"
            + "|\\.long( ?0x(?!b\\p{XDigit}{7})\\p{XDigit}++,?)++");

    private Obstacles() {}

    static Optional<Discrepancy> find(Kernel kernel) {
        ControlFlow flow = kernel.flow();
        for (int block : flow.graph().reversePostOrder()) {
            Instruction indexing = null;
            for (int at = flow.start(block); at < flow.end(block); at++) {
                Instruction instruction = flow.code()[at];
                if (Behaviour.of(instruction).role() != Behaviour.Role.UNMODELLED) continue;
                if (instruction.isOpaque()
                        && !FALLS_THROUGH.matcher(instruction.toString()).matches()) {
                    return unknown(instruction, " is not understood, and may branch");
                }
                if (instruction.is("s_setvskip")) return unknown(instruction, " may skip any vector instruction");
                if (instruction.is("s_set_gpr_idx_on")) indexing = instruction;
                if (instruction.is("s_set_gpr_idx_off")) indexing = null;
            }
            if (indexing != null) return unknown(indexing, " changes which registers later blocks use");
            if (flow.exit(block) == ControlFlow.Exit.UNKNOWN && flow.end(block) > flow.start(block)) {
                return unknown(flow.code()[flow.end(block) - 1], " goes to a place that is not known");
            }
        }
        return Optional.empty();
    }

    static Optional<Discrepancy> unknown(Instruction instruction, String reason) {
        return Optional.of(Discrepancy.ofKernel(Verdict.UNKNOWN, instruction, Explanation.quote(instruction) + reason));
    }
}
