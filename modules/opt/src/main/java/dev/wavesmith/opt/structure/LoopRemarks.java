package dev.wavesmith.opt.structure;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.schedule.Boundary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Tells what cuts each loop into scheduling regions, and what its nops cost. */
public final class LoopRemarks {
    private static final String NAME = "LoopRegionRemarkPass";

    private final Kernel kernel;
    private final Context context;
    private int instructions;
    private int regions;
    private int nops;
    private int nopCycles;
    private int branches;

    private LoopRemarks(Kernel kernel, Context context) {
        this.kernel = kernel;
        this.context = context;
    }

    public static Kernel remark(Kernel kernel, Context context) {
        if (!context.wantsRemarks(NAME)) return kernel;
        ControlFlow flow = kernel.flow();
        for (Loop loop : flow.loops().all()) {
            int first = flow.start(loop.header());
            if (first < flow.code().length && context.scope().allows(flow.code()[first]))
                new LoopRemarks(kernel, context).describe(loop);
        }
        return kernel;
    }

    private void describe(Loop loop) {
        for (int block : loop.nodes()) describe(block);
        context.remark(
                NAME,
                "loop '" + Instructions.blockName(kernel.flow(), loop.header()) + "' summary: " + instructions
                        + " insts, " + regions + " regions, " + nops + " s_nop (" + nopCycles + " wasted cycles), "
                        + branches + " branches");
    }

    private void describe(int block) {
        ControlFlow flow = kernel.flow();
        List<String> boundaries = new ArrayList<>();
        int blockNops = 0;
        int cycles = 0;
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = flow.code()[at];
            Boundary boundary = Boundary.of(instruction, Boundary.Rules.TOKENS);
            if (boundary != null) {
                boundaries.add("    [" + boundary.name().toLowerCase(Locale.ROOT) + "] " + instruction.mnemonic()
                        + " (inst #" + (at - flow.start(block)) + ")");
            }
            if (boundary == Boundary.BRANCH) branches++;
            if (!instruction.is(Kind.NOP)) continue;
            blockNops++;
            cycles += Clock.WAIT_STATES.ticks(instruction, kernel.target().generation());
        }
        String name = "  BB '" + Instructions.blockName(flow, block) + "': ";
        if (!boundaries.isEmpty())
            context.remark(NAME, name + (boundaries.size() + 1) + " regions, " + boundaries.size() + " boundaries:");
        boundaries.forEach(line -> context.remark(NAME, line));
        if (blockNops > 0)
            context.remark(NAME, name + blockNops + " s_nop instructions (" + cycles + " wasted cycles)");
        instructions += flow.end(block) - flow.start(block);
        regions += boundaries.size() + 1;
        nops += blockNops;
        nopCycles += cycles;
    }
}
