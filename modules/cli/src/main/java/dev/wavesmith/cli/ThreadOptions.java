package dev.wavesmith.cli;

import dev.wavesmith.base.InputException;
import picocli.CommandLine.Option;

/** How many threads a command may use. */
final class ThreadOptions {
    private static final int MOST = 1024;

    @Option(names = "--threads", paramLabel = "N", description = "Use N threads (default: one for each core).")
    int threads = Math.min(MOST, Runtime.getRuntime().availableProcessors());

    int count() {
        if (threads < 1 || threads > MOST)
            throw new InputException("--threads takes 1 to " + MOST + ", not " + threads);
        return threads;
    }
}
