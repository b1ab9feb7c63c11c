package dev.wavesmith.capture;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.source.CaptureFiles;
import dev.wavesmith.sqtt.TraceSink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;

/** The dispatches of one or more profiling runs. */
public final class Capture {
    private static final int MOST_NUMBERS_SHOWN = 20;

    private final List<Dispatch> dispatches;
    private final List<Path> files;
    private final Diagnostics diagnostics;

    public Capture(List<Dispatch> dispatches, List<Path> files, Diagnostics diagnostics) {
        this.dispatches = List.copyOf(dispatches);
        this.files = files;
        this.diagnostics = diagnostics;
    }

    public static Capture open(Path path) {
        return open(List.of(path), List.of(), Diagnostics.IGNORE);
    }

    /**
     * Opens folders and files. It fails only if they hold no trace that can be read.
     *
     * @param codeObjects further code objects, or programs that hold some, for waves whose own is not in the capture
     */
    public static Capture open(List<Path> paths, List<Path> codeObjects, Diagnostics diagnostics) {
        return CaptureFiles.open(paths, codeObjects, diagnostics);
    }

    public List<Dispatch> dispatches() {
        return dispatches;
    }

    public List<Trace> traces() {
        List<Trace> traces = new ArrayList<>();
        for (Dispatch dispatch : dispatches) traces.addAll(dispatch.traces());
        return traces;
    }

    /** The files that it was read from, which no output may replace. */
    public List<Path> files() {
        return files;
    }

    /** The part of this capture that has these dispatch numbers, or all of it if there are none. */
    public Capture only(Collection<Long> numbers) {
        if (numbers.isEmpty()) return this;
        TreeSet<Long> present = new TreeSet<>();
        for (Dispatch dispatch : dispatches) present.add(dispatch.number());
        for (long number : numbers) {
            if (present.contains(number)) continue;
            String shown = present.size() <= MOST_NUMBERS_SHOWN
                    ? String.join(", ", present.stream().map(String::valueOf).toList())
                    : present.size() + ", from " + present.first() + " to " + present.last();
            throw new InputException("the capture has no dispatch " + number + "; it has " + shown);
        }
        return new Capture(
                dispatches.stream()
                        .filter(each -> numbers.contains(each.number()))
                        .toList(),
                files,
                diagnostics);
    }

    /** The part of this capture that is one of its dispatches. */
    public Capture only(Dispatch dispatch) {
        return new Capture(List.of(dispatch), files, diagnostics);
    }

    /** A copy whose first decoding also feeds the sinks that {@code taps} makes, so that two jobs share one pass. */
    public Capture tapped(Function<Trace, ? extends TraceSink> taps) {
        List<Dispatch> tapped = new ArrayList<>();
        for (Dispatch each : dispatches) {
            List<Trace> traces = new ArrayList<>();
            for (Trace trace : each.traces()) traces.add(new TappedTrace(trace, taps));
            tapped.add(new Dispatch(each.number(), each.origin(), traces, each.code(), each.unreadable()));
        }
        return new Capture(tapped, files, diagnostics);
    }

    /** Decodes all traces side by side, each into the sink that {@code sinks} makes for it on some thread. */
    public <S extends TraceSink> Results<S> decode(int threads, Function<Trace, S> sinks) {
        return new Results<>(dispatches, new Scheduler<>(traces(), sinks).sideBySide(threads, diagnostics));
    }

    /** Decodes one trace after the other, for output that must be in order. Up to three threads share each. */
    public <S extends TraceSink> Results<S> decodeInOrder(int threads, Function<Trace, S> sinks) {
        return new Results<>(dispatches, new Scheduler<>(traces(), sinks).inOrder(threads));
    }
}
