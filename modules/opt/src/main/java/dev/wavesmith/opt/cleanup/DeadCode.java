package dev.wavesmith.opt.cleanup;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.flow.Live;
import dev.wavesmith.opt.flow.Liveness;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Scope;
import java.util.BitSet;

/**
 * Deletes arithmetic whose results nothing reads, on any path. A write hides an earlier one only if it covers all its
 * bits in all its lanes, so partial writes and changes of EXEC keep both. Memory instructions always stay.
 */
public final class DeadCode {
    private DeadCode() {}

    public static Kernel eliminate(Kernel kernel, Scope scope, Liveness.Readers readers) {
        ControlFlow flow = kernel.flow();
        Instruction[] code = flow.code();
        BitSet glued = Instructions.addressSequences(code);
        Liveness liveness = Liveness.withoutDeadCode(
                kernel,
                readers,
                scope.without(glued.stream().mapToObj(at -> code[at]).toList()));
        Rewrite rewrite = new Rewrite(kernel);
        for (int block : flow.graph().reversePostOrder()) {
            Live live = liveness.atEnd(block);
            for (int at = flow.end(block) - 1; at >= flow.start(block); at--) {
                if (liveness.stepBack(code[at], live)) rewrite.remove(at);
            }
        }
        return rewrite.apply();
    }
}
