package dev.wavesmith.base;

import java.util.List;

/** One JSON object a row. */
final class JsonlTable extends Table {
    private final TextBuffer out;
    private final byte[][] keys;
    private int column;

    /** @param opening what comes before the first member of each row */
    JsonlTable(TextBuffer out, List<Column> columns, String opening) {
        this.out = out;
        keys = new byte[columns.size()][];
        for (int i = 0; i < keys.length; i++) {
            TextBuffer key = new TextBuffer().append(i == 0 ? opening : ",");
            keys[i] = key.appendJson(columns.get(i).name()).append(':').toByteArray();
        }
    }

    @Override
    public Table add(long value) {
        cell().append(value);
        return this;
    }

    @Override
    public Table add(String text) {
        cell().appendJson(text);
        return this;
    }

    @Override
    public Table addEmpty() {
        return addNumeral("null");
    }

    @Override
    protected Table addNumeral(String digits) {
        cell().append(digits);
        return this;
    }

    @Override
    public void endRow() {
        out.append('}').append('\n');
        column = 0;
    }

    private TextBuffer cell() {
        return out.append(keys[column++]);
    }
}
