package dev.wavesmith.timing.model;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.WaveMode;
import dev.wavesmith.timing.Timings;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A kernel's blocks as the model runs them. Each is translated when it is first needed. Not thread-safe. */
public final class Program {
    private final ControlFlow flow;
    private final Cells cells;
    private final Timings timings;
    private final IntUnaryOperator tracedLatencies;
    private final boolean isUnguarded;
    private final boolean isExpert;
    /** In the kernel's order, and in the order in which they run. */
    private final Op[] @Nullable [] written;

    private final Op[] @Nullable [] running;
    private int hazardSources;

    private Program(Kernel kernel, Timings timings, IntUnaryOperator tracedLatencies, boolean isUnguarded) {
        this.flow = kernel.flow();
        this.cells = new Cells(flow.code());
        this.timings = timings;
        this.tracedLatencies = tracedLatencies;
        this.isUnguarded = isUnguarded;
        this.isExpert = entersExpertMode(kernel);
        this.written = new Op[flow.blockCount()][];
        this.running = new Op[flow.blockCount()][];
    }

    /** With the latency that a trace showed for the instruction at each index, or 0 for the table's. */
    public static Program of(Kernel kernel, Timings timings, IntUnaryOperator tracedLatencies) {
        return new Program(kernel, timings, tracedLatencies, false);
    }

    /** For code that is being scheduled: it runs as if it had the waits that its registers need. */
    public static Program unguarded(Kernel kernel, Timings timings, IntUnaryOperator tracedLatencies) {
        return new Program(kernel, timings, tracedLatencies, true);
    }

    private static boolean entersExpertMode(Kernel kernel) {
        WaveMode mode = new WaveMode(kernel.target().generation(), kernel.waveSize());
        for (Instruction instruction : kernel.flow().code()) {
            if (instruction.hardwareRegister() != null) mode.write(instruction);
            if (mode.isExpert()) return true;
        }
        return false;
    }

    /** In an unguarded program, nops fill what is missing of so many issue slots from one instruction to another. */
    public void keepApart(int earlier, int later, int slots) {
        Op source = op(earlier);
        if (source.hazardSource == 0) source.hazardSource = ++hazardSources;
        Op op = op(later);
        op.aparts = Arrays.copyOf(op.aparts, op.aparts.length + 1);
        op.aparts[op.aparts.length - 1] = new Op.Apart(source.hazardSource, slots);
    }

    private Op op(int index) {
        int block = flow.blockOf(index);
        return written(block)[index - flow.start(block)];
    }

    /** From now on the instructions from index {@code start}, all in one block, run in this order, counted from there. */
    public void reorder(int start, int[] order) {
        int block = flow.blockOf(start);
        Op[] from = written(block);
        Op[] to = block(block);
        int offset = start - flow.start(block);
        for (int slot = 0; slot < order.length; slot++) to[offset + slot] = from[offset + order[slot]];
    }

    Timings timings() {
        return timings;
    }

    int cells() {
        return cells.count();
    }

    int hazardSources() {
        return hazardSources;
    }

    boolean isUnguarded() {
        return isUnguarded;
    }

    Op[] block(int block) {
        Op[] ops = running[block];
        if (ops == null) {
            ops = written(block).clone();
            running[block] = ops;
        }
        return ops;
    }

    private Op[] written(int block) {
        Op[] ops = written[block];
        if (ops != null) return ops;
        ops = new Op[flow.end(block) - flow.start(block)];
        for (int i = 0; i < ops.length; i++) {
            int at = flow.start(block) + i;
            ops[i] = new Op(at, flow.code()[at], cells, timings, isExpert, tracedLatencies.applyAsInt(at));
        }
        written[block] = ops;
        return ops;
    }
}
