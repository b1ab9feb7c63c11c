package dev.wavesmith.capture.source;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.markers.Funcmap;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The marker tables of {@code code.json}. Each row starts with its code object, and is turned back into a funcmap's. */
final class DecodedFuncmaps {
    private static final String NAMES = "sqtt_funcmap";
    private static final String LAYOUTS = "sqtt_funcmap_layout";
    private static final String PAYLOADS = "sqtt_funcmap_payloads";
    private static final Map<String, Integer> COLUMNS = Map.of(NAMES, 5, LAYOUTS, 3, PAYLOADS, 3);

    private final Map<String, StringBuilder> rows = new HashMap<>();

    /** Reads a field's value if it is one of the tables. */
    void read(String field, JsonParser value) throws IOException {
        if (!COLUMNS.containsKey(field) || value.currentToken() != JsonToken.START_ARRAY) return;
        while (value.nextToken() == JsonToken.START_ARRAY) {
            List<String> cells = JsonFile.cells(value);
            if (cells.size() < COLUMNS.get(field))
                throw new JsonParseException(value, "a row of " + field + " is too short");
            rows.computeIfAbsent(cells.getFirst(), _ -> new StringBuilder())
                    .append(row(field, cells))
                    .append('\n');
        }
    }

    Funcmap of(long codeObject) {
        StringBuilder text = rows.get(Long.toUnsignedString(codeObject));
        return text == null ? Funcmap.EMPTY : Funcmap.parse(text.toString(), Diagnostics.IGNORE);
    }

    private static String row(String table, List<String> cells) {
        return switch (table) {
            case LAYOUTS -> "M:shader_clock_bits=" + cells.get(1) + ";shader_clock_shift=" + cells.get(2);
            case PAYLOADS -> "R:" + cells.get(1) + ":extra_payload_count=" + cells.get(2);
            default -> {
                String kindAndId = cells.get(2).equals("K") ? "K" : cells.get(2) + ":" + cells.get(1);
                yield kindAndId + ":" + cells.get(3) + "@" + cells.get(4);
            }
        };
    }
}
