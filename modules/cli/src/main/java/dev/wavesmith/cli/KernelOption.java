package dev.wavesmith.cli;

import dev.wavesmith.base.Glob;
import dev.wavesmith.capture.KernelFilter;

/** Which kernels count. */
final class KernelOption {
    private final Argument<String> pattern;

    KernelOption(Arguments arguments) {
        pattern =
                arguments.option("--kernel", Value.text("GLOB"), "Only kernels with this name; * and ? are wildcards.");
    }

    Glob glob() {
        return pattern.isGiven() ? new Glob(pattern.get()) : Glob.ALL;
    }

    KernelFilter filter() {
        return new KernelFilter(glob());
    }
}
