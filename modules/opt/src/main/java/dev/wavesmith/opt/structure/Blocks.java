package dev.wavesmith.opt.structure;

import dev.wavesmith.asm.stir.StirPrinter;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Labels;
import dev.wavesmith.opt.pass.Rewrite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes what the control flow graph knows into a function's IR. */
public final class Blocks {
    private Blocks() {}

    /** Makes a block of each label and of the code after each branch, and lists each block's successors. */
    public static Kernel build(Kernel kernel, Context context) {
        long blocks = kernel.statements().stream()
                .filter(each -> each instanceof Label label && label.opensBlock())
                .count();
        if (!context.isIr() || blocks > 1) return kernel;
        Kernel cut = kernel.with(withHeaders(kernel.statements()));
        ControlFlow flow = cut.flow();
        Rewrite rewrite = new Rewrite(cut);
        for (int block = 0; block < flow.blockCount(); block++) {
            List<String> next = Arrays.stream(flow.graph().successors(block))
                    .mapToObj(each -> Instructions.blockName(flow, each))
                    .toList();
            int end = block + 1 < flow.blockCount()
                    ? flow.firstStatement(block + 1)
                    : cut.statements().size();
            if (!next.isEmpty())
                rewrite.beforeStatement(
                        end, List.of(new Directive(Directive.Kind.SUCCESSORS, StirPrinter.SUCCESSORS, next)));
        }
        return rewrite.apply();
    }

    private static List<Statement> withHeaders(List<Statement> statements) {
        Set<String> names = Labels.of(statements);
        List<Statement> body = new ArrayList<>();
        String current = StirPrinter.ENTRY;
        int pieces = 0;
        boolean hasEnded = false;
        for (Statement statement : statements) {
            if (statement instanceof Label label) {
                current = label.name();
                pieces = 0;
                hasEnded = false;
                body.add(Label.ofBlock(current, label.span()));
            } else if (statement instanceof Instruction instruction) {
                if (hasEnded) body.add(Label.ofBlock(Labels.unique(current + "_" + ++pieces, names), null));
                hasEnded = Instructions.transfersControl(instruction);
                body.add(instruction);
            } else if (((Directive) statement).kind() != Directive.Kind.SUCCESSORS) {
                body.add(statement);
            }
        }
        return body;
    }

    /** Tags each jump through registers that is known to go to one label. */
    public static Kernel tagLongBranches(Kernel kernel, Context context) {
        ControlFlow flow = kernel.flow();
        Rewrite rewrite = new Rewrite(kernel);
        for (int block = 0; block < flow.blockCount(); block++) {
            int last = flow.end(block) - 1;
            int[] next = flow.graph().successors(block);
            if (last < flow.start(block) || next.length != 1 || flow.exit(block) != ControlFlow.Exit.NONE) continue;
            Instruction jump = flow.code()[last];
            Label target = flow.label(next[0]);
            if (!jump.is(Kind.JUMP) || target == null || !context.scope().allows(jump)) continue;
            context.remark("LongBranchLoweringPass", jump.location() + ": jumps to " + target.name());
            rewrite.replace(
                    last,
                    jump.withAnnotations(
                            jump.annotations().with(jump.annotations().ir().jumpingTo(target.name()))));
        }
        return context.isIr() ? rewrite.apply() : kernel;
    }

    /** Lists SCC and the tokens' {@code LDSn} among the operands. */
    public static Kernel listImplicitOperands(Kernel kernel, Context context) {
        if (!context.isIr()) return kernel;
        return Rewrite.map(kernel, context.scope(), instruction -> {
            Annotations annotations = instruction.annotations();
            return instruction.withAnnotations(annotations.with(annotations.ir().listingImplicitOperands()));
        });
    }

    /** Deletes the code that nothing leads to from the entry, by an edge, a call or a label's address. */
    public static Kernel removeUnreachable(Kernel kernel, Context context) {
        ControlFlow flow = kernel.flow();
        BitSet reached = reached(kernel);
        Rewrite rewrite = new Rewrite(kernel);
        for (int block = reached.nextClearBit(0); block < flow.blockCount(); block = reached.nextClearBit(block + 1)) {
            if (flow.end(block) == flow.start(block)) continue;
            for (int index = flow.firstStatement(block); index <= flow.statementIndex(flow.end(block) - 1); index++) {
                Statement statement = kernel.statements().get(index);
                boolean isData = statement instanceof Instruction instruction && instruction.isOpaque();
                boolean goes = statement instanceof Instruction
                        || (statement instanceof Label label
                                && label == flow.label(block)
                                && !label.name().startsWith(".L"));
                if (goes && !isData && context.scope().allows(statement)) rewrite.replaceStatement(index, List.of());
            }
        }
        return rewrite.apply();
    }

    private static BitSet reached(Kernel kernel) {
        ControlFlow flow = kernel.flow();
        Set<String> named = new HashSet<>(Labels.TENSILE_ENTRIES);
        for (Instruction instruction : flow.code()) {
            Operand.Symbol symbol = instruction.symbol();
            if (symbol != null) named.add(symbol.name());
        }
        BitSet reached = new BitSet();
        ArrayDeque<Integer> pending = new ArrayDeque<>(List.of(0));
        for (int block = 0; block < flow.blockCount(); block++) {
            if (flow.exit(block) == ControlFlow.Exit.UNKNOWN) reached.set(0, flow.blockCount());
            if (named.contains(Instructions.blockName(flow, block))) pending.add(block);
        }
        while (!pending.isEmpty()) {
            int block = pending.remove();
            if (reached.get(block)) continue;
            reached.set(block);
            for (int next : flow.graph().successors(block)) pending.add(next);
        }
        return reached;
    }
}
