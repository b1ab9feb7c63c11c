package dev.wavesmith.export.sql;

import java.util.Arrays;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Rows on their way to DuckDB, as many as fit one of its vectors. Cells lie row by row. */
final class Batch {
    static final int ROWS = 2048;
    /** A real number is kept whole, whatever a report would round it to. */
    static final int ALL_DECIMALS = 17;

    private final int width;
    private final long[] numbers;
    private final @Nullable String[] texts;
    private final boolean[] nulls;
    private int cells;

    Batch(int width) {
        this.width = width;
        this.numbers = new long[ROWS * width];
        this.texts = new String[numbers.length];
        this.nulls = new boolean[numbers.length];
    }

    int rows() {
        return cells / width;
    }

    boolean isFull() {
        return cells == numbers.length;
    }

    void clear() {
        cells = 0;
        Arrays.fill(nulls, false);
    }

    void add(long number) {
        numbers[cells++] = number;
    }

    void add(String text) {
        texts[cells++] = text;
    }

    void addNull() {
        texts[cells] = null;
        nulls[cells++] = true;
    }

    void copy(int column, DuckDBWritableVector vector) {
        int rows = rows();
        switch (vector.getType()) {
            case VARCHAR -> {
                @Nullable String[] values = new String[rows];
                for (int row = 0; row < rows; row++) values[row] = texts[row * width + column];
                vector.setStrings(0, values);
                return;
            }
            case DOUBLE -> {
                for (int row = 0; row < rows; row++) {
                    vector.setDouble(row, Double.longBitsToDouble(numbers[row * width + column]));
                }
            }
            default -> {
                for (int row = 0; row < rows; row++) vector.setLong(row, numbers[row * width + column]);
            }
        }
        for (int row = 0; row < rows; row++) {
            if (nulls[row * width + column]) vector.setNull(row);
        }
    }
}
