package dev.wavesmith.opt.tensile;

import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Labels;
import dev.wavesmith.opt.state.MatrixReuse;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * RegionClonePass. Copies the main loop from its head through the last matrix instruction that is the first to touch
 * its accumulator, and gives each such instruction of the copy 0 for C. The loop is entered through the copy, which
 * jumps into it where it ends. That saves clearing the accumulators, and is right only if they were to start at 0.
 */
public final class FirstTrip {
    private static final String NAME = "RegionClonePass";
    private static final String HEAD = "label_LoopBeginL";
    private static final String PREFIX = "label_InitCIterWmma_";

    private FirstTrip() {}

    public static Kernel peel(Kernel kernel, Context context) {
        List<Statement> statements = kernel.statements();
        int head = Labels.find(kernel, HEAD);
        if (head < 0 || !context.scope().allows(statements.get(head)) || Labels.find(kernel, PREFIX + "target_0") >= 0)
            return kernel;
        BitSet firstTouches = firstTouches(statements, head);
        int end = firstTouches.length();
        if (end == 0) return kernel;
        List<Statement> region = statements.subList(head, end);
        for (Statement statement : region) {
            boolean isSetting = statement instanceof Directive directive && directive.kind() == Directive.Kind.OTHER;
            if (!isSetting && context.scope().allows(statement)) continue;
            context.warn(
                    NAME,
                    "`" + statement + "` (" + statement.location() + ") cannot be copied, so the loop stays as it is");
            return kernel;
        }
        Set<String> labels = Labels.of(region);
        List<Statement> copy = new ArrayList<>();
        for (int index = head; index < end; index++) {
            switch (statements.get(index)) {
                case Label label -> copy.add(Label.of(copied(label.name())));
                case Instruction instruction ->
                    copy.add(
                            firstTouches.get(index)
                                    ? withoutAccumulator(instruction)
                                    : redirected(instruction, labels));
                case Directive _ -> {}
            }
        }
        copy.add(Instruction.of(kernel.target(), "s_branch", Operand.Symbol.of(PREFIX + "target_0")));
        List<Statement> body = new ArrayList<>();
        for (Statement before : statements.subList(0, head))
            body.add(before instanceof Instruction entry ? redirected(entry, Set.of(HEAD)) : before);
        body.addAll(copy);
        body.addAll(region);
        body.add(Label.of(PREFIX + "target_0"));
        body.addAll(statements.subList(end, statements.size()));
        // The edges that IR declares no longer hold; they follow from the branches.
        body.removeIf(each -> each instanceof Directive directive && directive.kind() == Directive.Kind.SUCCESSORS);
        return kernel.with(body);
    }

    /** The matrix instructions up to the back edge whose C is registers that no earlier one has used, by statement. */
    private static BitSet firstTouches(List<Statement> statements, int head) {
        BitSet found = new BitSet();
        BitSet touched = new BitSet();
        for (int index = head; index < statements.size(); index++) {
            if (!(statements.get(index) instanceof Instruction instruction)) continue;
            Operand.Symbol target = instruction.symbol();
            if (target != null && target.name().equals(HEAD)) break;
            if (!instruction.is(Kind.MATRIX) || instruction.has(Trait.SPARSE)) continue;
            int c = MatrixReuse.operand(instruction, Slot.Role.SRC2);
            if (c != 0 && touched.get(Access.first(c), Access.end(c)).isEmpty()) found.set(index);
            touched.set(Access.first(c), Access.end(c));
            for (int write : instruction.writes()) touched.set(Access.first(write), Access.end(write));
        }
        return found;
    }

    private static Instruction withoutAccumulator(Instruction matrix) {
        if (!Instructions.isEditable(matrix))
            throw new InputException(NAME + " cannot change the data words at " + matrix.location());
        return matrix.withOperand(matrix.form().indexOf(Slot.Role.SRC2), Constant.of(0));
    }

    private static Instruction redirected(Instruction instruction, Set<String> labels) {
        Operand.Symbol target = instruction.symbol();
        if (target == null || !labels.contains(target.name())) return instruction;
        String name = copied(target.name());
        return instruction.withOperand(
                instruction.operands().indexOf(target),
                new Operand.Symbol(name, target.text().replace(target.name(), name)));
    }

    private static String copied(String label) {
        return PREFIX + label + "_0";
    }
}
