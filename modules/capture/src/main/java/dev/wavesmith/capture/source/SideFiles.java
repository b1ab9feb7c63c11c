package dev.wavesmith.capture.source;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.code.Listing;
import dev.wavesmith.sqtt.Load;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The two files that stand in for what a capture tool did not record. */
final class SideFiles {
    static final String LOADS = "load_addresses.csv";
    static final String LISTING = "isa_listing.tsv";

    private static final List<String> LOAD_COLUMNS = List.of("codeobj", "load_address", "size");
    private static final String LISTING_FORM = "I, code object, address, size and text, with tabs between";

    private SideFiles() {}

    /** Columns are found by the names in the header row, if there is one. */
    static List<Load> loads(Path file) {
        List<Load> loads = new ArrayList<>();
        List<String> columns = new ArrayList<>(LOAD_COLUMNS);
        eachLine(file, "the columns " + String.join(", ", LOAD_COLUMNS), line -> {
            List<String> cells = new ArrayList<>();
            for (String cell : line.split("[,;\t]", -1))
                cells.add(unquoted(cell).toLowerCase(Locale.ROOT).replace(' ', '_'));
            if (cells.containsAll(LOAD_COLUMNS)) {
                columns.clear();
                columns.addAll(cells);
            } else if (!String.join("", cells).isEmpty()) {
                long[] values = new long[LOAD_COLUMNS.size()];
                for (int i = 0; i < values.length; i++)
                    values[i] = number(cells.get(columns.indexOf(LOAD_COLUMNS.get(i))));
                loads.add(new Load(values[0], values[1], values[2]));
            }
        });
        return loads;
    }

    /** The instructions of each code object, by its id. */
    static Map<Long, List<Listing.Row>> listing(Path file) {
        Map<Long, List<Listing.Row>> rows = new TreeMap<>();
        eachLine(file, LISTING_FORM, line -> {
            String[] cells = line.split("\t", 5);
            int size = Math.toIntExact(number(unquoted(cells[3])));
            if (!unquoted(cells[0]).equalsIgnoreCase("I") || size <= 0) throw new IllegalArgumentException();
            rows.computeIfAbsent(number(unquoted(cells[1])), _ -> new ArrayList<>())
                    .add(new Listing.Row(number(unquoted(cells[2])), size, unquoted(cells[4]), ""));
        });
        return rows;
    }

    private static void eachLine(Path file, String form, Consumer<String> reader) {
        int number = 0;
        for (String line : Texts.read(file).lines().toList()) {
            number++;
            try {
                if (!line.isBlank() && !line.stripLeading().startsWith("#")) reader.accept(line);
            } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
                String found = Texts.printable(Texts.shorten(line, 60));
                throw new InputException(file + ":" + number + ": expected " + form + ", but found `" + found + "`", e);
            }
        }
    }

    private static String unquoted(String cell) {
        String text = cell.strip();
        boolean quoted = text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? text.substring(1, text.length() - 1).strip() : text;
    }

    private static long number(String text) {
        boolean hex = text.startsWith("0x") || text.startsWith("0X");
        return hex ? Long.parseUnsignedLong(text.substring(2), 16) : Long.parseUnsignedLong(text);
    }
}
