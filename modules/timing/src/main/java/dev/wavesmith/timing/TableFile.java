package dev.wavesmith.timing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringTokenizer;

/** Reads this package's tables, whose columns are set apart by spaces. */
final class TableFile {
    private TableFile() {}

    /** The words of each line that is neither blank nor a comment. */
    static List<List<String>> rows(String resource) {
        List<List<String>> rows = new ArrayList<>();
        for (String line : text(resource).split("\n", -1)) {
            if (line.isBlank() || line.startsWith("#")) continue;
            List<String> words = new ArrayList<>();
            for (StringTokenizer tokens = new StringTokenizer(line); tokens.hasMoreTokens(); ) {
                words.add(tokens.nextToken());
            }
            rows.add(words);
        }
        return rows;
    }

    private static String text(String resource) {
        String path = TableFile.class.getPackageName().replace('.', '/') + "/" + resource;
        try (InputStream in = TableFile.class.getModule().getResourceAsStream(path)) {
            return new String(Objects.requireNonNull(in, path).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
