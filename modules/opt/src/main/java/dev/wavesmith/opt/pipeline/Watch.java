package dev.wavesmith.opt.pipeline;

import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;

/** Sees the kernel on both sides of each pass. */
@FunctionalInterface
public interface Watch {
    Watch NONE = (_, _, _, _) -> {};

    void passRan(String pass, Kernel before, Kernel after, Context context);

    default Watch and(Watch other) {
        return (pass, before, after, context) -> {
            passRan(pass, before, after, context);
            other.passRan(pass, before, after, context);
        };
    }
}
