package dev.wavesmith.base;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Work on several threads whose results arrive in the order of the input, whatever the number of threads. */
public final class Parallel {
    private Parallel() {}

    public static <T, R> List<R> map(List<T> items, int threads, Function<? super T, ? extends R> work) {
        List<R> results = new ArrayList<>(items.size());
        inOrder(items, Math.min(threads, items.size()), items.size(), work, results::add);
        return results;
    }

    /**
     * Hands each result to {@code sink} on the calling thread. Only a few results for each thread exist at a time, so
     * {@code items} may be a long, lazy sequence.
     */
    public static <T, R> void inOrder(
            Iterable<T> items, int threads, Function<? super T, ? extends R> work, Consumer<? super R> sink) {
        inOrder(items, threads, 2 * threads, work, sink);
    }

    /** With room for {@code ahead} results, for items so unequal that one would leave the other threads idle. */
    public static <T, R> void inOrder(
            Iterable<T> items,
            int threads,
            int ahead,
            Function<? super T, ? extends R> work,
            Consumer<? super R> sink) {
        if (threads <= 1) {
            for (T item : items) sink.accept(work.apply(item));
            return;
        }
        ExecutorService pool = Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().daemon().factory());
        try {
            ArrayDeque<CompletableFuture<R>> running = new ArrayDeque<>();
            for (T item : items) {
                running.add(CompletableFuture.supplyAsync(() -> work.apply(item), pool));
                if (running.size() > ahead) sink.accept(join(running.remove()));
            }
            while (!running.isEmpty()) sink.accept(join(running.remove()));
        } finally {
            pool.shutdownNow();
        }
    }

    /** Waits for a result, and throws what the work threw. */
    public static <R> R join(CompletableFuture<R> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof RuntimeException cause) throw cause;
            if (e.getCause() instanceof Error cause) throw cause;
            throw e;
        }
    }
}
