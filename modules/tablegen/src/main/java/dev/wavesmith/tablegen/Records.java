package dev.wavesmith.tablegen;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The records in the output of {@code llvm-tblgen --dump-json}. */
final class Records {
    /** Bit patterns and selection patterns are most of the dump, and none of the facts. */
    private static final Set<String> SKIPPED = Set.of(
            "Inst",
            "TSFlags",
            "SoftFail",
            "Pattern",
            "PatternToMatch",
            "ResultInstrs",
            "printable",
            "!fields",
            "!locs");

    private final Map<String, Def> defs = new TreeMap<>();

    static Records read(Path dump) throws IOException {
        Records records = new Records();
        try (JsonParser json = new JsonFactory().createParser(dump.toFile())) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                json.nextToken();
                if (name.startsWith("!")) json.skipChildren();
                else records.named(name).define(records.fields(json));
            }
        }
        return records;
    }

    Def named(String name) {
        return defs.computeIfAbsent(name, Def::new);
    }

    /** The instances of a class, by name. */
    List<Def> all(String superclass) {
        return defs.values().stream().filter(def -> def.isA(superclass)).toList();
    }

    private Map<String, Object> fields(JsonParser json) throws IOException {
        Map<String, Object> fields = new HashMap<>();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = json.currentName();
            json.nextToken();
            if (SKIPPED.contains(name)) {
                json.skipChildren();
                continue;
            }
            Object value = value(json);
            if (value != null) fields.put(name, value);
        }
        return Map.copyOf(fields);
    }

    private @Nullable Object value(JsonParser json) throws IOException {
        return switch (json.currentToken()) {
            case VALUE_STRING -> json.getText().intern();
            case VALUE_NUMBER_INT -> json.getLongValue() == 0 ? null : json.getNumberValue();
            case START_ARRAY -> {
                List<@Nullable Object> list = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) list.add(value(json));
                yield list;
            }
            case START_OBJECT -> reference(fields(json));
            default -> null;
        };
    }

    private @Nullable Object reference(Map<String, Object> fields) {
        if (fields.get("def") instanceof String name) return named(name);
        if (!(fields.get("operator") instanceof Def operator && fields.get("args") instanceof List<?> pairs)) {
            return null;
        }
        List<Def.Argument> arguments = new ArrayList<>();
        for (Object each : pairs) {
            List<?> pair = (List<?>) each;
            arguments.add(new Def.Argument(pair.get(0), pair.get(1) instanceof String name ? name : ""));
        }
        return new Def.Dag(operator, arguments);
    }
}
