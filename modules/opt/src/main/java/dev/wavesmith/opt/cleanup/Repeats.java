package dev.wavesmith.opt.cleanup;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.flow.Dataflow;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Deletes an instruction that would only compute again what its destination holds: the same instruction ran before,
 * and since then neither its sources, EXEC among them, nor its results have been written. Across blocks, that must be
 * so on every path.
 */
public final class Repeats implements Dataflow.Problem<List<Instruction>> {
    private final ControlFlow flow;
    private final Instruction[] code;
    private final Scope scope;
    private final BitSet glued;
    private final BitSet redundant = new BitSet();

    /** By register: the instruction that wrote it last, and when. Times only grow, so nothing needs clearing. */
    private final @Nullable Instruction[] writers = new Instruction[Registers.COUNT];

    private final int[] times = new int[Registers.COUNT];
    private int now;

    /** Nothing is known of writes before this time. */
    private int horizon;

    private Repeats(Kernel kernel, Scope scope) {
        this.flow = kernel.flow();
        this.code = flow.code();
        this.scope = scope;
        this.glued = Instructions.addressSequences(code);
    }

    public static Kernel withinBlocks(Kernel kernel, Context context) {
        Repeats repeats = new Repeats(kernel, context.scope());
        for (int block : kernel.flow().graph().reversePostOrder()) repeats.walk(block, List.of());
        return repeats.write(kernel);
    }

    public static Kernel acrossBlocks(Kernel kernel, Context context) {
        ControlFlow flow = kernel.flow();
        for (int block = 0; block < flow.blockCount(); block++) {
            if (flow.exit(block) == ControlFlow.Exit.UNKNOWN) return kernel;
        }
        Repeats repeats = new Repeats(kernel, context.scope());
        Dataflow.forward(flow, repeats);
        return repeats.write(kernel);
    }

    @Override
    public List<Instruction> boundary(int block) {
        return new ArrayList<>();
    }

    /** The state is the instructions whose results still hold. */
    @Override
    public void transfer(int block, List<Instruction> holding) {
        walk(block, holding);
        holding.clear();
        for (int register = 0; register < writers.length; register++) {
            Instruction writer = writers[register];
            if (writer != null && Access.first(writer.writes()[0]) == register && isRepeat(writer)) holding.add(writer);
        }
    }

    @Override
    public boolean join(List<Instruction> into, List<Instruction> other) {
        Map<Integer, Instruction> byResult = new HashMap<>();
        for (Instruction instruction : other) byResult.put(instruction.writes()[0], instruction);
        return into.removeIf(ours -> {
            Instruction theirs = byResult.get(ours.writes()[0]);
            return theirs == null || !Instructions.isSame(ours, theirs);
        });
    }

    @Override
    public List<Instruction> copy(List<Instruction> holding) {
        return new ArrayList<>(holding);
    }

    private void walk(int block, List<Instruction> holding) {
        horizon = ++now;
        // These hold together, so none of them may count as having come after another.
        for (Instruction instruction : holding) note(instruction, horizon);
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = code[at];
            boolean isRedundant = isRepeat(instruction) && scope.allows(instruction) && !glued.get(at);
            redundant.set(at, isRedundant);
            if (Instructions.mayUseAnyRegister(instruction) || instruction.is(Kind.CALL)) horizon = ++now;
            else if (!isRedundant) note(instruction, ++now);
        }
    }

    private void note(Instruction instruction, int time) {
        for (int write : instruction.writes()) {
            for (int register = Access.first(write); register < Access.end(write); register++) {
                writers[register] = instruction;
                times[register] = time;
            }
        }
    }

    private boolean isRepeat(Instruction instruction) {
        int[] writes = instruction.writes();
        if (writes.length == 0) return false;
        int time = times[Access.first(writes[0])];
        Instruction earlier = writers[Access.first(writes[0])];
        if (time < horizon || earlier == null || !Instructions.isSame(earlier, instruction)) return false;
        if (!Instructions.isPure(instruction) || readsClock(instruction) || Access.overlap(instruction.reads(), writes))
            return false;
        for (int write : writes) {
            if (Access.merges(write) || isWrittenAfter(write, time)) return false;
        }
        for (int read : instruction.reads()) {
            if (isWrittenAfter(read, time)) return false;
        }
        return true;
    }

    /** A named source that is no register of the model may change by itself. */
    private static boolean readsClock(Instruction instruction) {
        return instruction.operands().stream()
                .anyMatch(operand -> operand instanceof Operand.Keyword(String text) && !text.equals("null"));
    }

    private boolean isWrittenAfter(int access, int time) {
        for (int register = Access.first(access); register < Access.end(access); register++) {
            if (times[register] > time) return true;
        }
        return false;
    }

    private Kernel write(Kernel kernel) {
        Rewrite rewrite = new Rewrite(kernel);
        redundant.stream().forEach(rewrite::remove);
        return rewrite.apply();
    }
}
