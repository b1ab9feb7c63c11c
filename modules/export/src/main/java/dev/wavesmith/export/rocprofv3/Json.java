package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.base.TextBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The small documents of a folder, as maps and lists of texts and whole numbers. */
final class Json {
    private Json() {}

    /** Writes numbers as an array, after a comma unless it is the first of its list. */
    static void row(TextBuffer out, boolean isFirst, long... cells) {
        if (!isFirst) out.append(',');
        char before = '[';
        for (long cell : cells) {
            out.append(before).append(cell);
            before = ',';
        }
        out.append(']');
    }

    /** Puts a value in a tree of maps. It is left out if another value lies on its path. */
    @SuppressWarnings("unchecked") // Every map in a tree was made here.
    static void put(Map<String, Object> tree, List<?> path, Object value) {
        Map<String, Object> node = tree;
        for (Object key : path.subList(0, path.size() - 1)) {
            if (!(node.computeIfAbsent(key.toString(), _ -> new TreeMap<>()) instanceof Map<?, ?> child)) return;
            node = (Map<String, Object>) child;
        }
        node.putIfAbsent(path.getLast().toString(), value);
    }

    /** A {@link TextBuffer} among the values is JSON already. */
    static void write(Object value, TextBuffer out) {
        String separator = "";
        switch (value) {
            case Map<?, ?> map -> {
                out.append('{');
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    out.append(separator).appendJson(entry.getKey().toString()).append(':');
                    write(entry.getValue(), out);
                    separator = ",";
                }
                out.append('}');
            }
            case List<?> list -> {
                out.append('[');
                for (Object item : list) {
                    write(item, out.append(separator));
                    separator = ",";
                }
                out.append(']');
            }
            case TextBuffer json -> out.append(json);
            case String text -> out.appendJson(text);
            default -> out.append(value.toString());
        }
    }
}
