package dev.wavesmith.base;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map whose keys are two or four {@code long}s, in the order of insertion. A lookup makes no object. */
public final class Groups<V> {
    private final KeyTable keys = new KeyTable(0);
    private final List<V> values = new ArrayList<>();

    /** The index in {@link #values}, or -1. */
    public int indexOf(long a, long b) {
        return keys.find(a, b, 0, 0);
    }

    public @Nullable V get(long a, long b) {
        return get(a, b, 0, 0);
    }

    public @Nullable V get(long a, long b, long c, long d) {
        int index = keys.find(a, b, c, d);
        return index < 0 ? null : values.get(index);
    }

    /** Adds or replaces a value, and returns it. */
    public V put(long a, long b, long c, long d, V value) {
        int index = keys.add(a, b, c, d);
        if (index == values.size()) values.add(value);
        else values.set(index, value);
        return value;
    }

    public V computeIfAbsent(long a, long b, Supplier<? extends V> create) {
        return computeIfAbsent(a, b, 0, 0, create);
    }

    public V computeIfAbsent(long a, long b, long c, long d, Supplier<? extends V> create) {
        V value = get(a, b, c, d);
        return value != null ? value : put(a, b, c, d, create.get());
    }

    /** Takes the values of {@code other} whose keys are new, in its order, and gives {@code merge} each other pair. */
    public void merge(Groups<V> other, BiConsumer<V, V> merge) {
        for (int i = 0; i < other.size(); i++) {
            int index = keys.addKeyOf(other.keys, i);
            if (index == values.size()) values.add(other.values.get(i));
            else merge.accept(values.get(index), other.values.get(i));
        }
    }

    public int size() {
        return values.size();
    }

    public List<V> values() {
        return Collections.unmodifiableList(values);
    }
}
