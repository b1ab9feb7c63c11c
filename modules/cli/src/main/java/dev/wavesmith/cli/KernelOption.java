package dev.wavesmith.cli;

import dev.wavesmith.base.Glob;
import dev.wavesmith.capture.KernelFilter;
import picocli.CommandLine.Option;

/** Which kernels count. */
final class KernelOption {
    @Option(
            names = "--kernel",
            paramLabel = "GLOB",
            description = "Only kernels with this name; * and ? are wildcards.")
    String pattern = Glob.ALL.pattern();

    Glob glob() {
        return new Glob(pattern);
    }

    KernelFilter filter() {
        return new KernelFilter(glob());
    }
}
