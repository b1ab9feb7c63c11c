package dev.wavesmith.cli;

import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Health;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How a capture is opened, and which of its dispatches count. */
final class CaptureOptions {
    /** Describes the argument that names a capture. */
    static final String CAPTURE =
            "A rocprofv3 output folder or one above it, .att files, a decoded ui_output folder, or an"
                    + " .ireeprof bundle.";

    private final Argument<List<Long>> dispatches;
    private final Argument<Path> codeObjects;

    CaptureOptions(Arguments arguments) {
        dispatches =
                arguments.option("--dispatch", Value.of("N[,N]", CaptureOptions::numbers), "Only these dispatches.");
        codeObjects = arguments.option(
                "--code-object", Value.path("FILE"), "Code that the capture lacks: a .hsaco, a .co or a HIP program.");
    }

    Capture open(List<Path> paths, Terminal terminal) {
        return Capture.open(paths, codeObjects(), terminal).only(dispatches());
    }

    List<Long> dispatches() {
        List<Long> wanted = new ArrayList<>();
        for (List<Long> some : dispatches.all()) wanted.addAll(some);
        return wanted;
    }

    List<Path> codeObjects() {
        return codeObjects.all();
    }

    /** Says what is wrong with a capture, for output that does not say so itself. */
    static void warn(Health health, Terminal terminal) {
        health.warnings().forEach(terminal::warn);
    }

    private static List<Long> numbers(String list) {
        List<Long> numbers = new ArrayList<>();
        for (String word : list.split(",", -1)) numbers.add(Value.wholeNumber(word, 0, Long.MAX_VALUE));
        return numbers;
    }
}
