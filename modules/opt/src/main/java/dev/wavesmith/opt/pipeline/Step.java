package dev.wavesmith.opt.pipeline;

import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Pass;

/** A pass under the name that messages, dumps and timings give it. */
public record Step(String name, Pass pass) {
    Kernel run(Kernel kernel, Context context, Watch watch) {
        long start = System.nanoTime();
        Kernel result = pass.run(kernel, context);
        context.journal().spend(name, System.nanoTime() - start);
        watch.passRan(name, kernel, result, context);
        return result;
    }
}
