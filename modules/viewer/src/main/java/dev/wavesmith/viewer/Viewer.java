package dev.wavesmith.viewer;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.viewer.scene.Scene;
import dev.wavesmith.viewer.scene.Summary;
import dev.wavesmith.viewer.timeline.Activity;
import dev.wavesmith.viewer.timeline.DispatchTracks.WaveId;
import dev.wavesmith.viewer.timeline.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The documents that the page can ask for, by path. No path names a file: each is looked up among what was read.
 *
 * <pre>
 * index                             the subjects and their scenes
 * progress                          how much of the scene that is being read is done
 * SCENE/summary                     a line for the picker
 * SCENE/tile/GROUP/LEVEL/INDEX      a window of the timeline
 * SCENE/wave/TRACE/NUMBER/PAGE      one wave
 * SCENE/NAME                        any other of the scene's documents
 * </pre>
 */
public final class Viewer implements AutoCloseable {
    /** Each keeps its timeline on disk. */
    private static final int SCENES_KEPT = 3;

    private static final Pattern OF_SCENE = Pattern.compile("(\\d{1,9})/(.*)");
    private static final Pattern NUMBERED = Pattern.compile("(tile|wave)/(\\d{1,9})/(\\d{1,9})/(\\d{1,15})");

    /**
     * The first document that the page reads.
     *
     * @param first the scene to open on
     * @param activities the names of the numbers that documents use for them
     */
    public record Index(List<String> subjects, List<Choice.Entry> scenes, int first, List<String> activities) {}

    private final List<Choice> choices = new ArrayList<>();
    private final Index index;
    private final SequencedMap<Integer, Scene> kept = new LinkedHashMap<>();
    private final Map<Integer, Summary> summaries = new HashMap<>();
    /** Held while decoding, so that the heap has to suffice for one scene at a time. */
    private final Object reading = new Object();

    private final Watcher watcher;

    /** Shows one subject, or compares two. */
    public Viewer(List<Subject> subjects, int threads, Diagnostics diagnostics) {
        watcher = new Watcher(diagnostics);
        for (int side = 0; side < subjects.size(); side++)
            choices.addAll(subjects.get(side).choices(side, threads, watcher));
        if (subjects.size() == 2) choices.addAll(subjects.getFirst().comparisons(subjects.getLast(), threads, watcher));
        index = new Index(
                subjects.stream().map(subject -> subject.name(subjects)).toList(),
                choices.stream().map(Choice::entry).toList(),
                byImportance().getFirst(),
                Stream.of(Activity.values()).map(Activity::label).toList());
    }

    /** Reads what the page opens on, so that it is ready when a browser asks. */
    public void prepare() {
        scene(index.first);
    }

    /** Throws an {@link InputException} if the capture cannot be read. */
    Optional<?> get(String path) {
        if (path.equals("index")) return Optional.of(index);
        if (path.equals("progress")) return Optional.of(watcher.done());
        Matcher ofScene = OF_SCENE.matcher(path);
        int number = ofScene.matches() ? Integer.parseInt(ofScene.group(1)) : choices.size();
        if (number >= choices.size()) return Optional.empty();
        String name = ofScene.group(2);
        if (name.equals("summary")) return Optional.of(summary(number));
        Scene scene = scene(number);
        Matcher numbered = NUMBERED.matcher(name);
        if (!numbered.matches())
            return Optional.ofNullable(scene.documents().get(name)).map(Supplier::get);
        int first = Integer.parseInt(numbered.group(2));
        int second = Integer.parseInt(numbered.group(3));
        long third = Long.parseLong(numbered.group(4));
        if (numbered.group(1).equals("tile")) return scene.tile(first, new Window(second, third));
        return scene.wave(new WaveId(first, second), (int) Math.min(third, Integer.MAX_VALUE));
    }

    Index index() {
        return index;
    }

    /** The numbers of the scenes: those that compare, and then the others from the largest. */
    List<Integer> byImportance() {
        ToLongFunction<Choice.Entry> weight = entry -> entry.side() < 0 ? Long.MAX_VALUE : entry.bytes();
        return IntStream.range(0, choices.size())
                .boxed()
                .sorted(Comparator.comparingLong(
                        number -> -weight.applyAsLong(choices.get(number).entry())))
                .toList();
    }

    Scene scene(int number) {
        Scene scene = find(number);
        if (scene != null) return scene;
        synchronized (reading) {
            scene = find(number);
            if (scene != null) return scene;
            scene = choices.get(number).scene().get();
            summaries.put(number, scene.summary());
            synchronized (kept) {
                kept.putLast(number, scene);
                if (kept.size() > SCENES_KEPT) kept.pollFirstEntry().getValue().close();
            }
            return scene;
        }
    }

    @Override
    public void close() {
        synchronized (kept) {
            kept.values().forEach(Scene::close);
            kept.clear();
        }
    }

    private @Nullable Scene find(int number) {
        synchronized (kept) {
            Scene scene = kept.get(number);
            if (scene != null) kept.putLast(number, scene);
            return scene;
        }
    }

    private Summary summary(int number) {
        synchronized (reading) {
            return summaries.computeIfAbsent(
                    number, _ -> choices.get(number).summary().get());
        }
    }

    /** Passes diagnostics on, and lets the page see the progress too. */
    private static final class Watcher implements Diagnostics {
        private final Diagnostics next;
        private volatile DoubleSupplier done = () -> 0;

        Watcher(Diagnostics next) {
            this.next = next;
        }

        double done() {
            double share = done.getAsDouble();
            return Double.isFinite(share) ? share : 0;
        }

        @Override
        public void warn(String message) {
            next.warn(message);
        }

        @Override
        public Progress progress(String work, DoubleSupplier share) {
            done = share;
            return next.progress(work, share);
        }
    }
}
