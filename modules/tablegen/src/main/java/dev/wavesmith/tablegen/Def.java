package dev.wavesmith.tablegen;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A TableGen record. A field that is absent, unset, zero or empty reads as its type's empty value. */
final class Def {
    static final Def NONE = new Def("");

    /** A DAG value; each argument is a record, a DAG or a plain value, and may have a name. */
    record Dag(Def operator, List<Argument> arguments) {}

    record Argument(@Nullable Object value, String name) {}

    private final String name;
    private Map<String, Object> fields = Map.of();

    Def(String name) {
        this.name = name;
    }

    void define(Map<String, Object> fields) {
        this.fields = fields;
    }

    String name() {
        return name;
    }

    boolean isA(String superclass) {
        return list("!superclasses").contains(superclass);
    }

    boolean is(String field) {
        return number(field) != 0;
    }

    int number(String field) {
        return fields.get(field) instanceof Number number ? number.intValue() : 0;
    }

    String text(String field) {
        return fields.get(field) instanceof String text ? text : "";
    }

    Def def(String field) {
        return fields.get(field) instanceof Def def ? def : NONE;
    }

    Dag dag(String field) {
        return fields.get(field) instanceof Dag dag ? dag : new Dag(NONE, List.of());
    }

    List<Def> defs(String field) {
        return list(field).stream().map(Def.class::cast).toList();
    }

    private List<?> list(String field) {
        return fields.get(field) instanceof List<?> list ? list : List.of();
    }
}
