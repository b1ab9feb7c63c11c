package dev.wavesmith.cli;

/** How many threads a command may use. */
final class ThreadOptions {
    private static final int MOST = 1024;

    private final Argument<Integer> threads;

    ThreadOptions(Arguments arguments) {
        threads = arguments.option(
                "--threads", Value.number("N", 1, MOST), "Use N threads (default: one for each core).");
    }

    int count() {
        return threads.orElse(Math.min(MOST, Runtime.getRuntime().availableProcessors()));
    }
}
