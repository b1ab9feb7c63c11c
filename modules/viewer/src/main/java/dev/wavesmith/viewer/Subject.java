package dev.wavesmith.viewer;

import dev.wavesmith.analysis.diff.Diff;
import dev.wavesmith.analysis.diff.Scaling;
import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.MappedFile;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.capture.source.BundleTraces;
import dev.wavesmith.capture.source.CounterNames;
import dev.wavesmith.capture.source.SourceFiles;
import dev.wavesmith.iree.insight.BundleDiff;
import dev.wavesmith.iree.insight.BundleProfile;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.viewer.scene.BundleDiffScene;
import dev.wavesmith.viewer.scene.BundleScene;
import dev.wavesmith.viewer.scene.DispatchScene;
import dev.wavesmith.viewer.scene.Summary;
import dev.wavesmith.viewer.scene.TraceDiffScene;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a user has named to look at: a capture's dispatches, an IREE profile, or a profile and the traces in it. */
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

    private static final KernelFilter ALL_KERNELS = new KernelFilter(Glob.ALL);

    private final Path path;
    private final @Nullable Bundle bundle;
    private final Capture capture;
    private final SourceFiles sources;
    private final List<String> counterNames;
    private @Nullable BundleProfile profile;

    private Subject(List<Path> paths, Options options, Diagnostics diagnostics) {
        path = paths.getFirst();
        MemorySegment content =
                paths.size() == 1 && Files.isRegularFile(path) ? MappedFile.map(path) : MemorySegment.NULL;
        bundle = Bundle.matches(content) ? new Bundle(path.toString(), content) : null;
        Capture all = bundle == null || BundleTraces.isAnyIn(bundle)
                ? Capture.open(paths, options.codeObjects, diagnostics)
                : new Capture(List.of(), paths, diagnostics);
        capture = all.only(options.dispatches);
        sources = SourceFiles.of(capture.files(), options.sourceFolders, diagnostics);
        counterNames = CounterNames.find(capture.files(), diagnostics);
    }

    /** Finds the files, and decodes nothing yet. */
    public static Subject open(List<Path> paths, Options options, Diagnostics diagnostics) {
        return new Subject(paths, options, diagnostics);
    }

    /** Two paths are a before and an after, unless they are {@code .att} files of one dispatch; any others are one subject. */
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

    /** The last parts of its path: as few as tell it from the other subjects. */
    String name(List<Subject> all) {
        for (int parts = 1; parts < path.toAbsolutePath().getNameCount(); parts++) {
            int count = parts;
            if (all.stream().map(each -> each.tail(count)).distinct().count() == all.size()) return tail(count);
        }
        return tail(1);
    }

    /** Its scenes: that of a profile, then those of the dispatches. Their decoding reports to {@code progress}. */
    List<Choice> choices(int side, int threads, Diagnostics progress) {
        List<Choice> choices = new ArrayList<>();
        if (bundle != null) {
            Choice.Entry entry = new Choice.Entry(
                    side, "Queues and memory", "", path.toFile().length());
            choices.add(new Choice(entry, () -> BundleScene.read(profile()), () -> Summary.NONE));
        }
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
                    () -> Summary.of(Hotspots.of(one, ALL_KERNELS, threads))));
        }
        return choices;
    }

    /** The scenes that compare this with {@code after}, whose own scenes follow this one's. */
    List<Choice> comparisons(Subject after, int threads, Diagnostics progress) {
        List<Choice> choices = new ArrayList<>();
        int firstAfter = firstDispatch() + capture.dispatches().size();
        if (bundle != null && after.bundle != null) {
            choices.add(Choice.comparison(
                    "Diff of functions",
                    () -> BundleDiffScene.read(new BundleDiff(profile(), after.profile()), 0, firstAfter)));
        }
        if (!capture.dispatches().isEmpty() && !after.capture.dispatches().isEmpty()) {
            choices.add(Choice.comparison(
                    "Diff",
                    () -> TraceDiffScene.read(
                            Diff.of(replay(threads, progress), after.replay(threads, progress), Scaling.WORK),
                            this::sceneOf,
                            number -> firstAfter + after.sceneOf(number))));
        }
        if (choices.isEmpty())
            throw new InputException(
                    "cannot compare " + path + " with " + after.path + ": only one of them has thread traces");
        return choices;
    }

    private String tail(int parts) {
        Path whole = path.toAbsolutePath().normalize();
        int count = whole.getNameCount();
        return count == 0
                ? whole.toString()
                : whole.subpath(Math.max(count - parts, 0), count).toString();
    }

    private int firstDispatch() {
        return bundle == null ? 0 : 1;
    }

    private int sceneOf(long dispatch) {
        return firstDispatch()
                + capture.dispatches().stream().map(Dispatch::number).toList().indexOf(dispatch);
    }

    private Replay replay(int threads, Diagnostics progress) {
        return Replay.of(new Capture(capture.dispatches(), capture.files(), progress), ALL_KERNELS, threads);
    }

    private synchronized BundleProfile profile() {
        if (profile == null) profile = BundleProfile.of(Objects.requireNonNull(bundle), Glob.ALL);
        return profile;
    }
}
