package dev.wavesmith.codeobject.dwarf;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Values for ranges of addresses. A range covers what was put there before, as an inlined call covers its caller. */
final class AddressMap<T> {
    private final NavigableMap<Long, Optional<T>> fromAddress = new TreeMap<>();

    void put(long start, long end, T value) {
        if (start >= end) return;
        Optional<T> after = Optional.ofNullable(get(end));
        fromAddress.subMap(start, end).clear();
        fromAddress.put(start, Optional.of(value));
        fromAddress.put(end, after);
    }

    @Nullable
    T get(long address) {
        Map.Entry<Long, Optional<T>> entry = fromAddress.floorEntry(address);
        return entry == null ? null : entry.getValue().orElse(null);
    }
}
