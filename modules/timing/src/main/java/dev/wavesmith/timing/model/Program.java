package dev.wavesmith.timing.model;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.WaveMode;
import dev.wavesmith.timing.Timings;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A kernel's blocks as the model runs them. Each is translated when a wave first reaches it. Not thread-safe. */
public final class Program {
    private final ControlFlow flow;
    private final Timings timings;
    private final IntUnaryOperator tracedLatencies;
    private final boolean isExpert;
    private final Op[] @Nullable [] blocks;

    private Program(Kernel kernel, Timings timings, IntUnaryOperator tracedLatencies) {
        this.flow = kernel.flow();
        this.timings = timings;
        this.tracedLatencies = tracedLatencies;
        this.isExpert = entersExpertMode(kernel);
        this.blocks = new Op[flow.blockCount()][];
    }

    public static Program of(Kernel kernel, Timings timings) {
        return of(kernel, timings, _ -> 0);
    }

    /** With the latency that a trace showed for the memory instruction at each index, or 0 for the table's. */
    public static Program of(Kernel kernel, Timings timings, IntUnaryOperator tracedLatencies) {
        return new Program(kernel, timings, tracedLatencies);
    }

    private static boolean entersExpertMode(Kernel kernel) {
        WaveMode mode = new WaveMode(kernel.target().generation(), kernel.waveSize());
        for (Instruction instruction : kernel.flow().code()) {
            if (instruction.hardwareRegister() != null) mode.write(instruction);
            if (mode.isExpert()) return true;
        }
        return false;
    }

    public Timings timings() {
        return timings;
    }

    /** The number of instructions. */
    public int size() {
        return flow.code().length;
    }

    /** The block's instructions in the order in which they run. A search may reorder the array in place. */
    public Op[] block(int block) {
        Op[] ops = blocks[block];
        if (ops != null) return ops;
        ops = new Op[flow.end(block) - flow.start(block)];
        for (int i = 0; i < ops.length; i++) {
            int at = flow.start(block) + i;
            ops[i] = new Op(at, flow.code()[at], timings, isExpert, tracedLatencies.applyAsInt(at));
        }
        blocks[block] = ops;
        return ops;
    }
}
