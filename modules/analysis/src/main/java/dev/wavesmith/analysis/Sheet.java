package dev.wavesmith.analysis;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Opens one of a report's several tables. */
public final class Sheet {
    private Sheet() {}

    /** The columns' names are parted by spaces, and those of numbers start with {@code #}. */
    public static Table open(Enum<?> part, String columns, Format format, TextBuffer out) {
        List<Column> all = new ArrayList<>();
        for (String column : columns.split(" ", -1))
            all.add(column.startsWith("#") ? Column.number(column.substring(1)) : Column.text(column));
        return Table.ofType(part.name().toLowerCase(Locale.ROOT), format, out, all);
    }
}
