package dev.wavesmith.opt.pass;

import dev.wavesmith.isa.program.Kernel;

/** One step of the optimizer. It returns the kernel that it was given if it changed nothing. */
@FunctionalInterface
public interface Pass {
    Kernel run(Kernel kernel, Context context);
}
