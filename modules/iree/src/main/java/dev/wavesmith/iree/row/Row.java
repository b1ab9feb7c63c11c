package dev.wavesmith.iree.row;

import dev.wavesmith.base.TextBuffer;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** One kind of row in both formats. Only the template that is used gets compiled. */
public final class Row<T> {
    private final Columns<T> columns;
    private final String json;
    private final String text;
    // Templates are immutable, so threads that race to compile one do no harm.
    private @Nullable Template<T> jsonTemplate;
    private @Nullable Template<T> textTemplate;

    Row(Columns<T> columns, String json, String text) {
        this.columns = columns;
        this.json = json;
        this.text = text;
    }

    /** A row that exists only as JSON, and that names all its members itself. */
    public static <T> Row<T> json(Columns<T> columns, String members) {
        return new Row<>(columns, members, "");
    }

    /** Appends the row as a JSON object within another. */
    public void appendJson(T value, TextBuffer out) {
        template(true).print(value, new ArrayList<>(), out);
    }

    Template<T> template(boolean asJson) {
        Template<T> template = asJson ? jsonTemplate : textTemplate;
        if (template != null) return template;
        template = asJson ? Template.json(columns, json) : Template.text(columns, text);
        if (asJson) jsonTemplate = template;
        else textTemplate = template;
        return template;
    }
}
