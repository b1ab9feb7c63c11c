package dev.wavesmith.opt.state;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code s_clause n} lets the next n + 1 memory instructions, all of one sort, issue without other waves between. */
public final class Clauses {
    private static final int LENGTH_MASK = 0x3f;

    private Clauses() {}

    /**
     * Makes the clauses of {@code original} again, as far as their members still stand side by side. The clauses that
     * are there go, since other instructions may have come between their members.
     */
    public static Kernel restore(Kernel original, Kernel kernel, Scope scope) {
        Map<Integer, Instruction> clauses = clausesOfMembers(original.flow().code());
        if (clauses.isEmpty()) return kernel;
        ControlFlow flow = kernel.flow();
        Instruction[] code = flow.code();
        Rewrite rewrite = new Rewrite(kernel);
        for (int block = 0; block < flow.blockCount(); block++) {
            for (int at = flow.start(block); at < flow.end(block); at++) {
                if (!scope.allows(code[at]) || !flow.graph().isReachable(block)) continue;
                if (isClause(code[at])) rewrite.remove(at);
                Instruction clause = Instructions.isMemory(code[at]) ? clauses.get(Scope.place(code[at])) : null;
                if (clause == null) continue;
                int first = at;
                while (at + 1 < flow.end(block) && clauses.get(Scope.place(code[at + 1])) == clause) at++;
                if (at > first) rewrite.before(first, List.of(withMembers(clause, at - first + 1, kernel)));
            }
        }
        return rewrite.apply();
    }

    /** Ends each clause ahead of any wait or nop that a pass has put into it. */
    public static Kernel shorten(Kernel kernel, Scope scope) {
        Instruction[] code = kernel.flow().code();
        Rewrite rewrite = new Rewrite(kernel);
        for (int at = 0; at < code.length; at++) {
            if (!isClause(code[at]) || !scope.allows(code[at])) continue;
            long length = 1 + (code[at].constant(0, 0) & LENGTH_MASK);
            int members = 0;
            while (members < length && at + 1 + members < code.length && !isNewGuard(code[at + 1 + members])) members++;
            if (members == length) continue;
            if (members < 2) rewrite.remove(at);
            else rewrite.replace(at, withMembers(code[at], members, kernel).replacing(code[at]));
        }
        return rewrite.apply();
    }

    private static boolean isNewGuard(Instruction instruction) {
        return instruction.span() == null && Instructions.isGuard(instruction);
    }

    private static Instruction withMembers(Instruction clause, int members, Kernel kernel) {
        return Instruction.of(
                kernel.target(), "s_clause", Constant.hex((clause.constant(0, 0) & ~LENGTH_MASK) | (members - 1)));
    }

    private static Map<Integer, Instruction> clausesOfMembers(Instruction[] code) {
        Map<Integer, Instruction> clauses = new HashMap<>();
        for (int at = 0; at < code.length; at++) {
            if (!isClause(code[at])) continue;
            long last = Math.min(code.length - 1, at + 1 + (code[at].constant(0, 0) & LENGTH_MASK));
            for (int member = at + 1; member <= last; member++) {
                if (Instructions.isMemory(code[member]) && code[member].span() != null)
                    clauses.put(Scope.place(code[member]), code[at]);
            }
        }
        return clauses;
    }

    private static boolean isClause(Instruction instruction) {
        return instruction.is(Kind.HINT) && instruction.is("s_clause");
    }
}
