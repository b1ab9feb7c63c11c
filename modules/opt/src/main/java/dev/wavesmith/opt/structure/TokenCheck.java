package dev.wavesmith.opt.structure;

import dev.wavesmith.asm.stir.StirPrinter;
import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A token that was forgotten on one LDS access is likely a mistake, so in each block all have tokens or none has. */
public final class TokenCheck {
    private TokenCheck() {}

    /** A block breaks the rule. The message is in StinkyTofu's words. */
    public static final class Inconsistent extends InputException {
        private static final long serialVersionUID = 1;

        Inconsistent(String message) {
            super(message);
        }
    }

    public static Kernel check(Kernel kernel, Context context) {
        ControlFlow flow = kernel.flow();
        for (int block = 0; block < flow.blockCount(); block++) {
            List<Instruction> accesses = new ArrayList<>();
            int withTokens = 0;
            for (int at = flow.start(block); at < flow.end(block); at++) {
                Instruction instruction = flow.code()[at];
                if (!Instructions.touchesLds(instruction)
                        || instruction.is(Kind.FLAT)
                        || !context.scope().allows(instruction)) continue;
                accesses.add(instruction);
                if (instruction.tokens().length > 0) withTokens++;
            }
            if (withTokens == 0 || withTokens == accesses.size()) continue;
            String name = block == 0 && !context.isIr() ? StirPrinter.ENTRY : Instructions.blockName(flow, block);
            StringJoiner message = new StringJoiner("\n")
                    .add("[MemTokenConsistencyCheck] ERROR: BB \"" + name + "\" has inconsistent memory tokens");
            for (Instruction access : accesses) {
                message.add((access.tokens().length > 0 ? "  [has token] " : "  [NO TOKEN]  ") + access + " ("
                        + access.location() + ")");
            }
            throw new Inconsistent(message.toString());
        }
        return kernel;
    }
}
