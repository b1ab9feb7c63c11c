package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Labels;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * InsertWaitAluPass. In expert scheduling mode the hardware no longer holds a memory instruction back for the vector
 * ALU, nor the reverse; software waits for {@code va_vdst} and {@code vm_vsrc} instead. This turns the mode on where
 * waves start, if that is in scope, and puts in those waits. Other targets get the ALU waits that they need.
 */
public final class ExpertMode {
    private ExpertMode() {}

    /** With {@code tracksSources}, every vector ALU instruction is taken to read its sources late. */
    public static Kernel insert(Kernel kernel, Context context, boolean tracksSources) {
        Set<WaitPolicy> policy = EnumSet.of(WaitPolicy.ALU_COUNTERS);
        if (!kernel.target().generation().atLeast(Generation.GFX12))
            return WaitInserter.insert(kernel, context.scope(), policy);
        policy.add(WaitPolicy.ASSUME_EXPERT_MODE);
        if (tracksSources) policy.add(WaitPolicy.LATE_VALU_SOURCES);
        // The checker has LLVM's three queues, so assembly gets those.
        if (context.isIr()) policy.add(WaitPolicy.TWO_SOURCE_QUEUES);
        boolean turnsOn = kernel.isEntry() && !Guards.setsSchedulingMode(kernel);
        return WaitInserter.insert(turnsOn ? turnOn(kernel, context.scope()) : kernel, context.scope(), policy);
    }

    private static Kernel turnOn(Kernel kernel, Scope scope) {
        List<Instruction> setter = List.of(Instruction.of(
                kernel.target(), "s_setreg_IMM32_b32", Guards.SCHEDULING_MODE, Constant.of(Guards.EXPERT_MODE)));
        Rewrite rewrite = new Rewrite(kernel);
        for (String entry : Labels.TENSILE_ENTRIES) {
            int index = Labels.find(kernel, entry);
            if (index >= 0 && scope.allows(kernel.statements().get(index))) rewrite.beforeStatement(index + 1, setter);
        }
        Kernel atLabels = rewrite.apply();
        if (atLabels != kernel || !scope.holdsEntry(kernel)) return atLabels;
        // A loop that starts the kernel need not set the mode on every trip.
        ControlFlow flow = kernel.flow();
        Label loop = flow.graph().predecessors(0).length > 0 ? flow.label(0) : null;
        boolean isFunctionLabel = loop != null
                && loop == kernel.statements().getFirst()
                && !kernel.descriptor().isEmpty();
        rewrite.beforeStatement(
                loop == null || isFunctionLabel
                        ? flow.statementIndex(0)
                        : kernel.statements().indexOf(loop),
                setter);
        return rewrite.apply();
    }
}
