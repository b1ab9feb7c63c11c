package dev.wavesmith.capture.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.wavesmith.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Streams through the JSON files of a decoded folder, which are objects that hold long arrays of rows. */
final class JsonFile {
    private static final JsonFactory FACTORY = new JsonFactory();
    private static final int LONGEST_ROW = 16;

    /** Reads a field's value, at whose first token the parser stands. What it leaves unread is passed over. */
    @FunctionalInterface
    interface Fields {
        void read(String name, JsonParser value) throws IOException;
    }

    private JsonFile() {}

    /** Visits the fields of the file's object, and of the objects within that the visitor does not read itself. */
    static void read(Path file, Fields fields) {
        try (JsonParser parser = FACTORY.createParser(Files.newInputStream(file))) {
            if (parser.nextToken() != JsonToken.START_OBJECT) throw new JsonParseException(parser, "not an object");
            while (parser.nextToken() != null) {
                if (parser.currentToken() != JsonToken.FIELD_NAME) continue;
                String name = parser.currentName();
                parser.nextToken();
                fields.read(name, parser);
                if (parser.currentToken() == JsonToken.START_ARRAY) parser.skipChildren();
            }
        } catch (JsonProcessingException e) {
            throw new InputException(
                    file + ": damaged JSON: "
                            + e.getOriginalMessage().lines().findFirst().orElse(""),
                    e);
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    /** Reads the array at whose start the parser stands, each cell as text. */
    static List<String> cells(JsonParser parser) throws IOException {
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            cells.add(parser.getValueAsString(""));
            parser.skipChildren();
        }
        return cells;
    }

    /** Reads an array of rows of numbers into one array, used again for each. A lone number is a row of one. */
    static void rows(JsonParser parser, Consumer<long[]> rows) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY) return;
        long[] row = new long[LONGEST_ROW];
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Arrays.fill(row, -1);
            if (parser.currentToken() != JsonToken.START_ARRAY) {
                row[0] = parser.getLongValue();
            } else {
                for (int column = 0; parser.nextToken() != JsonToken.END_ARRAY; column++) {
                    long value = parser.getLongValue();
                    if (column < row.length) row[column] = value;
                }
            }
            rows.accept(row);
        }
    }
}
