package dev.wavesmith.cli;

import dev.wavesmith.viewer.Subject;
import java.nio.file.Path;
import java.util.List;

/** How captures are opened for the viewer. */
final class ViewOptions {
    private final Argument<Path> sources;
    private final CaptureOptions captures;

    ViewOptions(Arguments arguments, CaptureOptions captures) {
        this.captures = captures;
        sources = arguments.option(
                "--source",
                Value.path("DIR"),
                "Read source files from this folder too, besides the capture's snapshots.");
    }

    List<Subject> open(List<Path> paths, Terminal terminal) {
        return Subject.openAll(
                paths, new Subject.Options(captures.dispatches(), captures.codeObjects(), sources.all()), terminal);
    }

    List<Path> sourceFolders() {
        return sources.all();
    }
}
