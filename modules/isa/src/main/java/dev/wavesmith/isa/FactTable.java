package dev.wavesmith.isa;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A generated table whose rows are a key, the targets that the row holds for, and further columns. The rows are sorted,
 * so the text is searched as it is, and loading it costs only the read.
 */
final class FactTable {
    private final String text;

    private FactTable(String text) {
        this.text = text;
    }

    static FactTable load(String resource) {
        // The module's own lookup skips the class loader's search of the JDK's modules.
        String path = FactTable.class.getPackageName().replace('.', '/') + "/" + resource;
        try (InputStream in = FactTable.class.getModule().getResourceAsStream(path)) {
            return new FactTable(new String(Objects.requireNonNull(in, path).readAllBytes(), ISO_8859_1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The further columns of the row for a key and a target; empty if there is none. */
    List<String> row(String key, Target target) {
        String prefix = key + '\t';
        for (int at = firstRowFrom(prefix); text.startsWith(prefix, at); at = nextRow(at)) {
            List<String> columns =
                    Arrays.asList(text.substring(at, nextRow(at) - 1).split("\t", -1));
            if (TargetRanges.contain(columns.get(1), target)) return columns.subList(2, columns.size());
        }
        return List.of();
    }

    /** The keys in order, each once. */
    List<String> keys() {
        List<String> keys = new ArrayList<>();
        for (int at = 0; at < text.length(); at = nextRow(at)) {
            if (text.charAt(at) == '#') continue;
            String key = text.substring(at, text.indexOf('\t', at));
            if (keys.isEmpty() || !keys.getLast().equals(key)) keys.add(key);
        }
        return keys;
    }

    private int firstRowFrom(String prefix) {
        int low = 0;
        int high = text.length();
        while (low < high) {
            int start = text.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
            int next = nextRow(start);
            if (text.substring(start, next).compareTo(prefix) < 0) low = next;
            else high = start;
        }
        return low;
    }

    private int nextRow(int at) {
        return text.indexOf('\n', at) + 1;
    }
}
