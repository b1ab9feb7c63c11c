package dev.wavesmith.opt.structure;

import dev.wavesmith.asm.stir.StirPrinter;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.program.Annotations;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.timing.Cost;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.Unit;

/** Prints kernels as IR, with the target's cycle counts where the IR gave none. */
public final class Ir {
    private Ir() {}

    public static void print(Kernel kernel, TextBuffer out) {
        Timings timings = Timings.of(kernel.target());
        new StirPrinter(out, instruction -> {
                    Cost cost = timings.cost(instruction);
                    boolean isGiven = instruction.annotations().ir().latencyCycles() != Annotations.UNSET;
                    return new StirPrinter.Cycles(
                            cost.issue(), cost.unit() == Unit.MATRIX && !isGiven ? cost.busy() : cost.latency());
                })
                .print(kernel);
    }

    /** DumpStinkyModulePass. The file holds every function. */
    public static Kernel dump(Kernel kernel, Context context) {
        print(kernel, context.journal().dump("dump_module.stir"));
        return kernel;
    }
}
