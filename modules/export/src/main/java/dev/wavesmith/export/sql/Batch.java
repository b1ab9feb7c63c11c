package dev.wavesmith.export.sql;

import dev.wavesmith.export.sql.Relation.Attribute;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Rows on their way to DuckDB, by column, and as many as fit one of its vectors. */
final class Batch {
    static final int ROWS = 2048;

    private static final String[] NO_TEXTS = {};

    /** A real number is held as its bits. */
    final long[][] numbers;

    final @Nullable String[][] texts;
    int rows;

    /** Bit {@code column * ROWS + row}. */
    private final BitSet nulls = new BitSet();

    /** @param isRead the other columns share one array, which stays in the writer's cache */
    Batch(List<Attribute> columns, BitSet isRead) {
        long[] unread = new long[ROWS];
        numbers = new long[columns.size()][];
        texts = new String[columns.size()][];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = isRead.get(i) ? new long[ROWS] : unread;
            texts[i] = columns.get(i).type() == DuckDBColumnType.VARCHAR ? new String[ROWS] : NO_TEXTS;
        }
    }

    void clear() {
        rows = 0;
        nulls.clear();
    }

    void setNull(int column) {
        nulls.set(column * ROWS + rows);
    }

    void copy(int column, DuckDBWritableVector vector) {
        long[] values = numbers[column];
        switch (vector.getType()) {
            case VARCHAR -> vector.setStrings(0, Arrays.copyOf(texts[column], rows));
            case DOUBLE -> {
                for (int row = 0; row < rows; row++) vector.setDouble(row, Double.longBitsToDouble(values[row]));
            }
            default -> {
                for (int row = 0; row < rows; row++) vector.setLong(row, values[row]);
            }
        }
        int first = column * ROWS;
        for (int bit = nulls.nextSetBit(first); bit >= 0 && bit < first + rows; bit = nulls.nextSetBit(bit + 1)) {
            vector.setNull(bit - first);
        }
    }
}
