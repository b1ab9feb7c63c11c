package dev.wavesmith.export.sql;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Table;
import dev.wavesmith.base.TextBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the result of a query as a table. Numbers stay numbers, and all else becomes text. */
final class ResultRows {
    private ResultRows() {}

    /** Returns whether rows were left out. */
    static boolean write(ResultSet result, Format format, long most, TextBuffer out) throws SQLException {
        ResultSetMetaData about = result.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= about.getColumnCount(); i++) {
            boolean isNumber = about.getColumnTypeName(i).matches("\\w*INT(EGER)?|DOUBLE|FLOAT|DECIMAL\\(.*\\)");
            columns.add(new Column(about.getColumnLabel(i), isNumber));
        }
        // A query that fails at once shall print no heading.
        boolean hasRow = result.next();
        try (Table table = Table.open(format, out, columns)) {
            for (long row = 0; hasRow && row < most; row++, hasRow = result.next()) {
                for (int i = 1; i <= columns.size(); i++) add(result.getObject(i), table);
                table.endRow();
            }
        }
        return hasRow;
    }

    private static void add(@Nullable Object value, Table table) {
        switch (value) {
            case null -> table.addEmpty();
            case BigDecimal exact -> table.add(exact);
            case BigInteger whole -> table.add(new BigDecimal(whole));
            case Double _, Float _ -> addReal((Number) value, table);
            case Number whole -> table.add(whole.longValue());
            default -> table.add(value.toString());
        }
    }

    private static void addReal(Number value, Table table) {
        if (Double.isFinite(value.doubleValue())) table.add(new BigDecimal(value.toString()));
        else table.add(value.toString());
    }
}
