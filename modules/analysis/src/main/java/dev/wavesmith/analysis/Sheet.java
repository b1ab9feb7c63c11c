package dev.wavesmith.analysis;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One of a report's several tables. In JSONL they share a stream, so there each row names its table. */
public final class Sheet implements AutoCloseable {
    private final String name;
    private final boolean isNamed;
    private final Table table;

    /** The columns' names are parted by spaces, and those of numbers start with {@code #}. */
    public Sheet(Enum<?> part, String columns, Format format, TextBuffer out) {
        this.name = part.name().toLowerCase(Locale.ROOT);
        this.isNamed = format == Format.JSONL;
        List<Column> all = new ArrayList<>();
        if (isNamed) all.add(Column.text("table"));
        for (String column : columns.split(" ", -1))
            all.add(column.startsWith("#") ? Column.number(column.substring(1)) : Column.text(column));
        this.table = Table.open(format, out, all);
    }

    /** Starts a row. */
    public Table row() {
        return isNamed ? table.add(name) : table;
    }

    @Override
    public void close() {
        table.close();
    }
}
