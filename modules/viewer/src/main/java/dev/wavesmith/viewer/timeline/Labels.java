package dev.wavesmith.viewer.timeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers what spans are named after, in the order of first use. */
public final class Labels<T> {
    private final Map<T, Integer> numbers = new LinkedHashMap<>();

    public int of(T subject) {
        return numbers.computeIfAbsent(subject, _ -> numbers.size());
    }

    public List<T> all() {
        return List.copyOf(numbers.keySet());
    }
}
