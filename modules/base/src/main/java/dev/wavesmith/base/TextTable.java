package dev.wavesmith.base;

import java.util.ArrayList;
import java.util.List;

/** Aligned columns. Rows are held back a page at a time to learn the widths, which only ever grow. */
final class TextTable extends Table {
    private static final int PAGE_ROWS = 4096;

    private final TextBuffer out;
    private final List<Column> columns;
    private final int[] widths;
    private final List<String> cells = new ArrayList<>();

    TextTable(TextBuffer out, List<Column> columns) {
        this.out = out;
        this.columns = columns;
        this.widths = new int[columns.size()];
        for (Column column : columns) add(column.name());
    }

    @Override
    public Table add(long value) {
        return addNumeral(Long.toString(value));
    }

    @Override
    public Table add(String text) {
        return addNumeral(Texts.printable(text));
    }

    @Override
    public Table addEmpty() {
        return addNumeral("");
    }

    @Override
    protected Table addNumeral(String digits) {
        int column = cells.size() % widths.length;
        widths[column] = Math.max(widths[column], digits.length());
        cells.add(digits);
        return this;
    }

    @Override
    public void endRow() {
        if (cells.size() >= PAGE_ROWS * widths.length) writePage();
    }

    @Override
    public void close() {
        writePage();
    }

    private void writePage() {
        for (int row = 0; row + widths.length <= cells.size(); row += widths.length) {
            int gap = 0;
            for (int column = 0; column < widths.length; column++) {
                String cell = cells.get(row + column);
                int padding = widths[column] - cell.length();
                boolean right = columns.get(column).numeric();
                if (right) gap += padding;
                if (!cell.isEmpty()) {
                    out.spaces(gap).append(cell);
                    gap = 0;
                }
                gap += right ? 2 : padding + 2;
            }
            out.append('\n');
        }
        cells.clear();
    }
}
