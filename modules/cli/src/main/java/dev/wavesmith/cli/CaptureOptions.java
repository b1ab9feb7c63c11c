package dev.wavesmith.cli;

import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Health;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** How a capture is opened, and which of its dispatches count. */
final class CaptureOptions {
    /** Describes the argument that names a capture. */
    static final String CAPTURE =
            "A rocprofv3 output folder or one above it, .att files, a decoded ui_output folder, or an"
                    + " .ireeprof bundle.";

    @Option(names = "--dispatch", paramLabel = "N", split = ",", description = "Only these dispatches.")
    List<Long> dispatches = new ArrayList<>();

    @Option(
            names = "--code-object",
            paramLabel = "FILE",
            description = "Code that the capture lacks: a .hsaco, a .co or a HIP program.")
    List<Path> codeObjects = new ArrayList<>();

    Capture open(List<Path> paths, Terminal terminal) {
        return Capture.open(paths, codeObjects, terminal).only(dispatches);
    }

    /** Says what is wrong with a capture, for output that does not say so itself. */
    static void warn(Health health, Terminal terminal) {
        health.warnings().forEach(terminal::warn);
    }
}
