package dev.wavesmith.codeobject.dwarf;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A debug entry's attributes as they are stored. Its {@link Unit} turns them into strings, addresses and entries. */
final class Entry {
    record Value(Form form, long stored) {}

    private final Map<Attribute, Value> values = new EnumMap<>(Attribute.class);

    Entry(Cursor in, Abbreviation abbreviation, Form.Layout layout) {
        for (Abbreviation.Spec spec : abbreviation.specs()) {
            Form form = formOf(spec, in);
            long stored = form == Form.IMPLICIT_CONST ? spec.implicitValue() : form.read(in, layout);
            if (spec.attribute() != null) values.put(spec.attribute(), new Value(form, stored));
        }
    }

    static void skip(Cursor in, Abbreviation abbreviation, Form.Layout layout) {
        for (Abbreviation.Spec spec : abbreviation.specs()) formOf(spec, in).read(in, layout);
    }

    @Nullable
    Value get(Attribute attribute) {
        return values.get(attribute);
    }

    /** An attribute's number, or 0 if it is missing. */
    long number(Attribute attribute) {
        Value value = values.get(attribute);
        return value == null ? 0 : value.stored;
    }

    private static Form formOf(Abbreviation.Spec spec, Cursor in) {
        return spec.form() == Form.INDIRECT ? Form.of(in.uleb()) : spec.form();
    }
}
