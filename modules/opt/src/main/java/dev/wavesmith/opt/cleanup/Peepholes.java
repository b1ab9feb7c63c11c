package dev.wavesmith.opt.cleanup;

import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.flow.Live;
import dev.wavesmith.opt.flow.Liveness;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.state.RegisterBanks;
import java.util.Arrays;
import java.util.List;

/**
 * Fuses an instruction into the only one that uses its result, by the patterns of {@link Fusion}. The fused instruction
 * takes the consumer's place, so the producer's sources, EXEC and the mode must not have changed in between. The two may
 * lie on both sides of a branch, if its other way does not need the result. Folded constants round differently.
 */
public final class Peepholes {
    private static final int NONE = -1;

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Instruction[] code;
    private final Context context;
    private final Liveness liveness;
    private final Rewrite rewrite;

    /** By register: the last write, and the producer whose result it holds and nothing has read yet. */
    private final int[] writtenAt = new int[Registers.COUNT];

    private final int[] producers = new int[Registers.COUNT];

    private Peepholes(Kernel kernel, Context context) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.code = flow.code();
        this.context = context;
        this.liveness = Liveness.of(kernel, context.isIr() ? Liveness.Readers.NOBODY : Liveness.Readers.CALLER);
        this.rewrite = new Rewrite(kernel);
        Arrays.fill(writtenAt, NONE);
    }

    public static Kernel fuse(Kernel kernel, Context context) {
        if (RegisterBanks.ambiguous(kernel) != null) return kernel;
        Kernel raised = RegisterBanks.raise(kernel, context);
        Kernel result = raised;
        for (Kernel next = new Peepholes(result, context).sweep();
                next != result;
                next = new Peepholes(result, context).sweep()) result = next;
        if (result == raised) return kernel;
        return raised == kernel ? result : RegisterBanks.lower(result, context);
    }

    private Kernel sweep() {
        for (int block = 0; block < flow.blockCount(); block++) {
            enter(block);
            int[] lastUses = lastUses(block);
            for (int at = flow.start(block); at < flow.end(block); at++) {
                boolean takesPart =
                        Fusion.takesPart(code[at]) && context.scope().allows(code[at]);
                step(at, takesPart && !tryToFuse(at, lastUses[at - flow.start(block)]));
            }
        }
        return rewrite.apply();
    }

    private void enter(int block) {
        int[] paths = flow.graph().predecessors(block);
        if (paths.length != 1
                || paths[0] != block - 1
                || flow.endsInCall(block - 1)
                || flow.exit(block - 1) != ControlFlow.Exit.NONE) {
            Arrays.fill(producers, NONE);
            return;
        }
        for (int other : flow.graph().successors(block - 1)) {
            if (other == block) continue;
            Live live = liveness.atStart(other);
            for (int register = 0; register < producers.length; register++) {
                if (producers[register] != NONE && live.needs(code[producers[register]])) producers[register] = NONE;
            }
        }
    }

    /** For each instruction of a block, a bit for each operand whose value nothing reads later. */
    private int[] lastUses(int block) {
        int[] operands = new int[flow.end(block) - flow.start(block)];
        Live live = liveness.atEnd(block);
        for (int at = flow.end(block) - 1; at >= flow.start(block); at--) {
            for (int read : code[at].reads()) {
                boolean dies = !live.contains(Access.first(read)) || Access.overlap(code[at].writes(), read);
                if (dies) operands[at - flow.start(block)] |= 1 << Access.operand(read);
            }
            liveness.stepBack(code[at], live);
        }
        return operands;
    }

    private boolean tryToFuse(int at, int lastUses) {
        List<Operand> operands = code[at].operands();
        for (int via = 1; via < operands.size(); via++) {
            if (!(operands.get(via) instanceof Register link) || (lastUses >> via & 1) == 0) continue;
            int producer = producers[link.first()];
            if (producer == NONE || !code[producer].operands().getFirst().equals(link) || !hasItsSources(producer))
                continue;
            long reads = Arrays.stream(code[at].reads())
                    .filter(read -> Access.contains(read, link.first()))
                    .count();
            Instruction fused = reads == 1 ? Fusion.of(code[producer], code[at], via, kernel.target()) : null;
            if (fused == null) continue;
            context.remark(
                    "PeepholeOptimizationPass",
                    code[at].location() + ": `" + code[producer] + "` and `" + code[at] + "` become `" + fused + "`");
            rewrite.remove(producer);
            rewrite.replace(at, fused);
            // These are read here now, so what made them must stay.
            forgetProducers(code[producer].reads());
            return true;
        }
        return false;
    }

    private boolean hasItsSources(int producer) {
        for (int read : code[producer].reads()) {
            for (int register = Access.first(read); register < Access.end(read); register++) {
                if (writtenAt[register] > producer) return false;
            }
        }
        return true;
    }

    private void step(int at, boolean mayProduce) {
        Instruction instruction = code[at];
        if (Instructions.mayUseAnyRegister(instruction)) Arrays.fill(producers, NONE);
        forgetProducers(instruction.reads());
        forgetProducers(instruction.writes());
        for (int write : instruction.writes()) Arrays.fill(writtenAt, Access.first(write), Access.end(write), at);
        if (mayProduce && instruction.writes().length == 1)
            producers[Access.first(instruction.writes()[0])] = at;
    }

    private void forgetProducers(int[] accesses) {
        for (int access : accesses) Arrays.fill(producers, Access.first(access), Access.end(access), NONE);
    }
}
