package dev.wavesmith.capture;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.sqtt.Decoding;
import dev.wavesmith.sqtt.TraceSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spreads traces over threads. Each thread takes the largest that is left, and at the end helps with the others. */
final class Scheduler<S extends TraceSink> {
    /** A smaller trace is done before a helper has warmed its caches. */
    private static final long LEAST_BYTES_TO_SHARE = 1 << 20;

    private static final int MOST_THREADS_PER_TRACE = 3;

    private final class Job {
        final Trace trace;
        final S sink;
        final Decoding decoding;
        int threads = 1;

        Job(Trace trace) {
            this.trace = trace;
            this.sink = sinks.apply(trace);
            this.decoding = trace.decodeInto(sink);
        }

        long bytesLeft() {
            return trace.bytes() - decoding.bytesRead();
        }
    }

    private final List<Trace> traces;
    private final Function<Trace, S> sinks;
    private final List<Trace> waiting = new ArrayList<>();
    private final List<Job> running = new ArrayList<>();
    private final IdentityHashMap<Trace, Decoded<S>> done = new IdentityHashMap<>();
    private long doneBytes;

    Scheduler(List<Trace> traces, Function<Trace, S> sinks) {
        this.traces = traces;
        this.sinks = sinks;
    }

    List<Decoded<S>> sideBySide(int threads, Diagnostics diagnostics) {
        waiting.addAll(traces);
        waiting.sort((one, other) -> Long.compare(one.bytes(), other.bytes()));
        long bytes = bytes(traces);
        try (var _ = diagnostics.progress("decoding", () -> (double) bytesRead() / bytes)) {
            drain(threads);
        }
        return results();
    }

    List<Decoded<S>> inOrder(int threads) {
        for (Trace trace : traces) {
            waiting.add(trace);
            drain(threads);
        }
        return results();
    }

    private void drain(int threads) {
        long useful =
                Math.min((long) MOST_THREADS_PER_TRACE * waiting.size(), 1 + bytes(waiting) / LEAST_BYTES_TO_SHARE);
        int count = (int) Math.min(threads, useful);
        Parallel.map(Collections.nCopies(count, this), count, Scheduler::work);
    }

    private boolean work() {
        try {
            for (Job job = take(); job != null; job = take()) {
                job.decoding.run();
                retire(job);
            }
            return true;
        } finally {
            giveUpWaiting();
        }
    }

    private synchronized @Nullable Job take() {
        if (!waiting.isEmpty()) {
            running.add(new Job(waiting.removeLast()));
            return running.getLast();
        }
        Job longest = null;
        for (Job job : running) {
            if (job.threads == MOST_THREADS_PER_TRACE || job.bytesLeft() < LEAST_BYTES_TO_SHARE) continue;
            if (longest == null || job.bytesLeft() > longest.bytesLeft()) longest = job;
        }
        if (longest != null) longest.threads++;
        return longest;
    }

    /** The first thread to return from a trace closes it to helpers; {@link #drain} waits for the others. */
    private synchronized void retire(Job job) {
        if (!running.remove(job)) return;
        done.put(job.trace, new Decoded<>(job.trace, job.sink, job.decoding.report()));
        doneBytes += job.trace.bytes();
    }

    /** After a failure, the other threads start nothing new. */
    private synchronized void giveUpWaiting() {
        waiting.clear();
    }

    private synchronized long bytesRead() {
        long bytes = doneBytes;
        for (Job job : running) bytes += job.decoding.bytesRead();
        return bytes;
    }

    private synchronized List<Decoded<S>> results() {
        List<Decoded<S>> results = new ArrayList<>();
        for (Trace trace : traces) results.add(Objects.requireNonNull(done.get(trace)));
        return results;
    }

    private static long bytes(List<Trace> traces) {
        long bytes = 0;
        for (Trace trace : traces) bytes += trace.bytes();
        return bytes;
    }
}
