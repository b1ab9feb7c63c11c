package dev.wavesmith.capture.source;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.capture.code.CodeLibrary;
import dev.wavesmith.capture.code.CodeSet;
import dev.wavesmith.capture.code.Listing;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.token.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A decoded folder's {@code code.json}. Waves refer to its rows by their line numbers. */
final class DecodedCode {
    private record Row(String text, long line, String source, long codeObject, long vaddr) {
        boolean isFunction() {
            return text.startsWith(";");
        }
    }

    private static final int COLUMNS = 6;
    private static final int LONGEST_INSTRUCTION = 24;

    private final Map<Long, Address> byLine = new HashMap<>();
    private final Map<String, Address> byFunction = new HashMap<>();
    private final CodeSet code;

    DecodedCode(Path file, String name, CodeLibrary library, Family family) {
        Map<Long, List<Row>> byObject = new TreeMap<>();
        DecodedFuncmaps funcmaps = new DecodedFuncmaps();
        JsonFile.read(file, (field, value) -> {
            funcmaps.read(field, value);
            if (!field.equals("code") || value.currentToken() != JsonToken.START_ARRAY) return;
            while (value.nextToken() == JsonToken.START_ARRAY) {
                Row row = row(value);
                byObject.computeIfAbsent(row.codeObject, _ -> new ArrayList<>()).add(row);
                Address address = new Address(row.codeObject, row.vaddr);
                if (row.isFunction()) {
                    byFunction.put(row.text.substring(1).strip(), address);
                    byFunction.put(row.source, address);
                } else if (!address.equals(Address.UNKNOWN)) {
                    byLine.put(row.line, address);
                }
            }
        });
        Map<Long, Supplier<Code>> named = new HashMap<>();
        byObject.forEach(
                (id, rows) -> named.put(id, () -> library.listing(name, id, listing(rows), funcmaps.of(id), family)));
        code = new CodeSet(library, family, named, List::of, List.of());
    }

    CodeSet code() {
        return code;
    }

    Address line(long number) {
        return byLine.getOrDefault(number, Address.UNKNOWN);
    }

    /** Where the kernel starts that {@code occupancy.json} calls by its name, or "ID / 0xADDRESS". */
    Address kernel(String name) {
        if (!name.matches("\\d{1,18} / 0x\\p{XDigit}{1,15}")) return byFunction.getOrDefault(name, Address.UNKNOWN);
        String[] parts = name.split(" / ", 2);
        return new Address(Long.parseLong(parts[0]), Long.decode(parts[1]));
    }

    private static Row row(JsonParser parser) throws IOException {
        List<String> cells = JsonFile.cells(parser);
        try {
            if (cells.size() >= COLUMNS) {
                return new Row(
                        cells.get(0).strip(),
                        Long.parseLong(cells.get(2)),
                        cells.get(3),
                        Long.parseUnsignedLong(cells.get(4)),
                        Long.parseUnsignedLong(cells.get(5)));
            }
        } catch (NumberFormatException e) {
            throw new JsonParseException(parser, "a row of code has no number where one belongs", e);
        }
        throw new JsonParseException(parser, "a row of code is too short");
    }

    /** The file gives no sizes: an instruction reaches to the next, unless that is far off. */
    private static List<Listing.Row> listing(List<Row> unsorted) {
        List<Row> rows = new ArrayList<>(unsorted);
        rows.sort(Comparator.comparingLong(Row::vaddr).thenComparing(row -> !row.isFunction()));
        List<Listing.Row> listing = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            long gap = i + 1 < rows.size() ? rows.get(i + 1).vaddr - row.vaddr : 0;
            int size = gap > 0 && gap <= LONGEST_INSTRUCTION ? (int) gap : Integer.BYTES;
            if (row.isFunction())
                listing.add(new Listing.Row(row.vaddr, 0, row.text.substring(1).strip(), ""));
            else listing.add(new Listing.Row(row.vaddr, size, row.text, row.source));
        }
        return listing;
    }
}
