package dev.wavesmith.instrument;

import dev.wavesmith.base.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Spreads a module's functions over threads in batches, since most are too small to be worth a task. */
final class Batches {
    private static final int SIZE = 64;

    private Batches() {}

    static <T, R> List<R> map(List<T> items, int threads, Function<T, R> work) {
        List<List<T>> batches = new ArrayList<>();
        for (int start = 0; start < items.size(); start += SIZE) {
            batches.add(items.subList(start, Math.min(start + SIZE, items.size())));
        }
        List<R> results = new ArrayList<>(items.size());
        for (List<R> batch : Parallel.map(batches, threads, batch -> mapAll(batch, work))) results.addAll(batch);
        return results;
    }

    static <T> void forEach(List<T> items, int threads, Consumer<T> work) {
        List<T> _ = map(items, threads, item -> {
            work.accept(item);
            return item;
        });
    }

    private static <T, R> List<R> mapAll(List<T> batch, Function<T, R> work) {
        List<R> results = new ArrayList<>(batch.size());
        for (T item : batch) results.add(work.apply(item));
        return results;
    }
}
