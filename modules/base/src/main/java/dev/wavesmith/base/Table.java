package dev.wavesmith.base;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * Rows streamed in one of the three formats, or to a subclass that keeps them. Add one cell for each column, then call {@link #endRow}.
 *
 * {@snippet :
 * try (Table table = Table.open(format, out, List.of(Column.text("kernel"), Column.number("waves")))) {
 *     table.add("gemm").add(56).endRow();
 * }
 * }
 */
public abstract class Table implements AutoCloseable {
    public static Table open(Format format, TextBuffer out, List<Column> columns) {
        return switch (format) {
            case TEXT -> new TextTable(out, columns);
            case CSV -> new CsvTable(out, columns, false);
            case JSONL -> new JsonlTable(out, columns, "{");
        };
    }

    /** One of several tables in a report. In JSONL, each of its rows starts with a {@code type} member. */
    public static Table ofType(String type, Format format, TextBuffer out, List<Column> columns) {
        if (format != Format.JSONL) return open(format, out, columns);
        return new JsonlTable(out, columns, "{\"type\":\"" + type + "\",");
    }

    /** CSV with quotes around all text, as some tools write it. */
    public static Table quotedCsv(TextBuffer out, List<Column> columns) {
        return new CsvTable(out, columns, true);
    }

    public abstract Table add(long value);

    public abstract Table add(String text);

    /** Adds a number rounded to {@code decimals} places, or an empty cell if it is not finite. */
    public Table add(double value, int decimals) {
        if (!Double.isFinite(value)) return addEmpty();
        return addNumeral(BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .toPlainString());
    }

    public Table add(BigDecimal value) {
        return addNumeral(value.toPlainString());
    }

    public Table addUnsigned(long value) {
        return value >= 0 ? add(value) : addNumeral(Long.toUnsignedString(value));
    }

    /** Adds a cell without a value: blank, or {@code null} in JSONL. */
    public abstract Table addEmpty();

    /** Adds a number that is already in decimal digits. */
    protected abstract Table addNumeral(String digits);

    public abstract void endRow();

    /** Writes the rows that are held back. The buffer stays open. */
    @Override
    public void close() {}
}
