package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A report of sentences and tables. Text has both, and JSONL the tables, each row with its type. */
record Sheet(Format format, TextBuffer out) {
    boolean isText() {
        return format == Format.TEXT;
    }

    void say(String line) {
        if (isText()) out.line(Texts.printable(line));
    }

    /** @param columns their names, with a $ before those that hold text */
    <T> void table(String type, String columns, List<T> rows, int most, BiConsumer<T, Table> cells) {
        if (rows.isEmpty() && format != Format.CSV) return;
        List<Column> parsed = new ArrayList<>();
        for (String name : columns.split(" ", -1)) {
            parsed.add(name.startsWith("$") ? Column.text(name.substring(1)) : Column.number(name));
        }
        try (Table table = Table.ofType(type, format, out, parsed)) {
            for (T row : rows.subList(0, Math.min(most, rows.size()))) {
                cells.accept(row, table);
                table.endRow();
            }
        }
        if (rows.size() > most) say("... and " + Texts.grouped(rows.size() - most) + " more");
    }

    /** Rows whose content the text gives as sentences. */
    <T> void data(String type, String columns, List<T> rows, BiConsumer<T, Table> cells) {
        if (!isText()) table(type, columns, rows, rows.size(), cells);
    }

    void warnings(List<String> warnings) {
        for (String warning : warnings) say("warning: " + warning);
        data("warning", "$message", warnings, (warning, row) -> row.add(warning));
    }
}
