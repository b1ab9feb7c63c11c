package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A table whose cells hold no line breaks. */
record Csv(List<String> header, List<List<String>> rows) {
    static Csv parse(String text) {
        List<List<String>> lines = text.lines().map(Csv::cells).toList();
        return new Csv(lines.getFirst(), lines.subList(1, lines.size()));
    }

    /** The table that a command writes. */
    static Csv of(Object... arguments) {
        return parse(Wavesmith.run(Tools.words(arguments), "--format", "csv").ok());
    }

    static String text(Path file) {
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> column(String name) {
        int index = header.indexOf(name);
        return rows.stream().map(row -> row.get(index)).toList();
    }

    /** The rows whose cell in a column matches a regular expression. */
    Csv where(String name, String pattern) {
        int index = header.indexOf(name);
        return new Csv(
                header,
                rows.stream().filter(row -> row.get(index).matches(pattern)).toList());
    }

    /** A cell of the first row. */
    String first(String name) {
        return column(name).getFirst();
    }

    double number(String name) {
        return Double.parseDouble(first(name));
    }

    long sum(String name) {
        return column(name).stream().mapToLong(Long::parseLong).sum();
    }

    List<List<String>> select(String... names) {
        List<Integer> indices = Stream.of(names).map(header::indexOf).toList();
        return rows.stream().map(row -> indices.stream().map(row::get).toList()).toList();
    }

    private static List<String> cells(String line) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c == '"') {
                if (!quoted && i > 0 && line.charAt(i - 1) == '"') cell.append(c);
                quoted = !quoted;
            } else if (c == ',' && !quoted) {
                cells.add(cell.toString());
                cell.setLength(0);
            } else {
                cell.append(c);
            }
        }
        cells.add(cell.toString());
        return cells;
    }
}
