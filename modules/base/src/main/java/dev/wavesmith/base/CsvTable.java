package dev.wavesmith.base;

import java.util.List;

/** RFC 4180 with line feeds. */
final class CsvTable extends Table {
    /** A spreadsheet would run a cell that starts with one of these; an apostrophe keeps it text. */
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private final TextBuffer out;
    private final boolean quotesAll;
    private boolean rowStarted;

    CsvTable(TextBuffer out, List<Column> columns, boolean quotesAll) {
        this.quotesAll = quotesAll;
        this.out = out;
        for (Column column : columns) add(column.name());
        endRow();
    }

    @Override
    public Table add(long value) {
        cell().append(value);
        return this;
    }

    @Override
    public Table add(String text) {
        if (!text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0) text = "'" + text;
        if (quotesAll || needsQuotes(text))
            cell().append('"').append(text.replace("\"", "\"\"")).append('"');
        else cell().append(text);
        return this;
    }

    @Override
    public Table addEmpty() {
        cell();
        return this;
    }

    @Override
    protected Table addNumeral(String digits) {
        cell().append(digits);
        return this;
    }

    @Override
    public void endRow() {
        out.append('\n');
        rowStarted = false;
    }

    private TextBuffer cell() {
        if (rowStarted) out.append(',');
        rowStarted = true;
        return out;
    }

    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ',' || c == '"' || c == '\n' || c == '\r') return true;
        }
        return false;
    }
}
