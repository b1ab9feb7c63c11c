package dev.wavesmith.viewer.scene;

import dev.wavesmith.viewer.timeline.Timeline.Tab;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Where evidence is to be seen, as keys and values of the page's URL fragment.
 *
 * @param state see {@code State} in {@code page/types.d.ts}
 */
public record Link(SortedMap<String, String> state) {
    static final Link NONE = new Link(new TreeMap<>());

    /** Marks these rows of the assembly, and selects the first of them. */
    static Link toRows(List<Integer> rows) {
        if (rows.isEmpty()) return NONE;
        return NONE.with("row", rows.getFirst()).with("rows", ranges(rows));
    }

    Link showing(Tab tab) {
        return with("tab", tab.name().toLowerCase(Locale.ROOT));
    }

    Link with(String key, Object value) {
        SortedMap<String, String> more = new TreeMap<>(state);
        more.put(key, value.toString());
        return new Link(more);
    }

    /** Writes a set of rows as {@code 3-7.12}. */
    static String ranges(Collection<Integer> rows) {
        BitSet set = new BitSet();
        rows.forEach(set::set);
        List<String> ranges = new ArrayList<>();
        for (int first = set.nextSetBit(0); first >= 0; first = set.nextSetBit(set.nextClearBit(first))) {
            int last = set.nextClearBit(first) - 1;
            ranges.add(first == last ? String.valueOf(first) : first + "-" + last);
        }
        return String.join(".", ranges);
    }
}
