package dev.wavesmith.cli;

import dev.wavesmith.analysis.predict.TraceProfiler;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.timing.predict.Profiler;
import java.nio.file.Path;
import java.util.List;

/** What the cycle model is told of a kernel's run. */
final class ProfileOptions {
    private static final int MOST_WAVES = 20;

    private final Argument<Integer> waves;
    private final Argument<Path> trace;
    private final CaptureOptions captures;

    ProfileOptions(Arguments arguments) {
        waves = arguments.option(
                "--waves",
                Value.number("N", 1, MOST_WAVES),
                "Predict for N waves on each SIMD. By default as many as fit, or as the trace shows.");
        trace = arguments.option(
                "--trace",
                Value.path("CAPTURE"),
                "Take paths, waves and memory latencies from a capture of the kernel or of an earlier version.");
        captures = new CaptureOptions(arguments);
    }

    boolean isGiven() {
        return waves.isGiven() || isTraced();
    }

    boolean isTraced() {
        return trace.isGiven();
    }

    /** Adds the files that it reads to {@code inputs}. */
    Profiler profiler(List<Path> inputs, Terminal terminal) {
        Profiler profiler = Profiler.UNTRACED;
        if (isTraced()) {
            Capture capture = captures.open(trace.all(), terminal);
            inputs.addAll(capture.files());
            profiler = new TraceProfiler(capture, terminal);
        }
        return waves.isGiven() ? profiler.withWaves(waves.get()) : profiler;
    }
}
