package dev.wavesmith.opt.pipeline;

import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import org.jspecify.annotations.Nullable;

/** The checker has found a fault in a pass's work, so there is no result. */
public final class Rejection extends InputException {
    private static final long serialVersionUID = 1;

    Rejection(String pass, String what, Kernel kernel, @Nullable Instruction at, String message) {
        super(pass + " " + what + " in " + kernel.name() + ", so nothing was written\n"
                + (at == null || at.span() == null ? "" : at.location() + ": ") + message);
    }
}
