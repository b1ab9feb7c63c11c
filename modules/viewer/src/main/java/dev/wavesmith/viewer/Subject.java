package dev.wavesmith.viewer;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Glob;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.capture.source.CounterNames;
import dev.wavesmith.capture.source.SourceFiles;
import dev.wavesmith.viewer.scene.DispatchScene;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a user has named to look at: a capture's dispatches, a bundle, or a bundle with traces. */
public final class Subject {
    /**
     * How to open a subject.
     *
     * @param dispatches the numbers of those that count, or none for all
     * @param codeObjects code that the capture lacks
     * @param sourceFolders where source files may be read, besides the capture's own snapshots
     */
    public record Options(List<Long> dispatches, List<Path> codeObjects, List<Path> sourceFolders) {
        public static final Options NONE = new Options(List.of(), List.of(), List.of());
    }

    private final String name;
    private final Capture capture;
    private final SourceFiles sources;
    private final List<String> counterNames;

    private Subject(List<Path> paths, Options options, Diagnostics diagnostics) {
        name = String.valueOf(paths.getFirst().toAbsolutePath().normalize().getFileName());
        capture = Capture.open(paths, options.codeObjects, diagnostics).only(options.dispatches);
        sources = SourceFiles.of(capture.files(), options.sourceFolders, diagnostics);
        counterNames = CounterNames.find(capture.files(), diagnostics);
    }

    /** Finds the files, and decodes nothing yet. */
    public static Subject open(List<Path> paths, Options options, Diagnostics diagnostics) {
        return new Subject(paths, options, diagnostics);
    }

    /** Two paths are a before and an after, unless both are {@code .att} files of one dispatch; any others are one subject. */
    public static List<Subject> openAll(List<Path> paths, Options options, Diagnostics diagnostics) {
        if (paths.size() != 2) return List.of(open(paths, options, diagnostics));
        if (paths.stream()
                .allMatch(path -> path.toString().toLowerCase(Locale.ROOT).endsWith(".att"))) {
            Subject both = open(paths, options, diagnostics);
            if (both.capture.dispatches().size() == 1) return List.of(both);
        }
        return paths.stream()
                .map(path -> open(List.of(path), options, diagnostics))
                .toList();
    }

    /** The files that it is read from, which no output may replace. */
    public List<Path> files() {
        return capture.files();
    }

    String name() {
        return name;
    }

    /** Its scenes. Their reading tells {@code progress} how far it is. */
    List<Choice> choices(int side, int threads, Diagnostics progress) {
        List<Choice> choices = new ArrayList<>();
        boolean oneOrigin =
                capture.dispatches().stream().map(Dispatch::origin).distinct().count() <= 1;
        for (Dispatch dispatch : capture.dispatches()) {
            Capture one = new Capture(List.of(dispatch), capture.files(), progress);
            choices.add(new Choice(
                    new Choice.Entry(
                            side,
                            "Dispatch " + dispatch.number(),
                            oneOrigin ? "" : dispatch.origin(),
                            dispatch.traces().stream().mapToLong(Trace::bytes).sum()),
                    () -> DispatchScene.read(one, sources, counterNames, threads),
                    () -> Choice.Summary.of(Hotspots.of(one, new KernelFilter(Glob.ALL), threads))));
        }
        return choices;
    }
}
