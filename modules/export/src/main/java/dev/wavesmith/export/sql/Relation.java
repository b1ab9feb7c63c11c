package dev.wavesmith.export.sql;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Table;
import dev.wavesmith.export.NamedCapture;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.duckdb.DuckDBColumnType;

/**
 * A table, without the {@code capture} column that all have.
 *
 * @param rows adds one capture's rows
 */
record Relation(String name, Origin origin, List<Attribute> attributes, BiConsumer<NamedCapture, Table> rows) {
    static final String CAPTURE_INDEX = "capture_index";

    /** Where the rows come from. */
    enum Origin {
        /** The decoder. */
        RECORDS,
        ANALYSIS,
        /** The analysis of shader data. */
        MARKERS,
        BUNDLE
    }

    /** A column: BIGINT, DOUBLE or VARCHAR. */
    record Attribute(String name, DuckDBColumnType type) {
        static Attribute of(Column column) {
            return new Attribute(column.name(), column.numeric() ? DuckDBColumnType.BIGINT : DuckDBColumnType.VARCHAR);
        }
    }

    /** The tables that grow with a capture's size. */
    private static final Set<String> LARGE = Set.of("instructions", "states", "other_simd", "shaderdata", "markers");

    private static final int SMALL_ROWS = 1000;

    /** The columns of a scan. A number is cheaper to pass than the capture's name, which the view looks up. */
    List<Attribute> withCaptureIndex() {
        List<Attribute> columns = new ArrayList<>(attributes);
        columns.add(new Attribute(CAPTURE_INDEX, DuckDBColumnType.BIGINT));
        return columns;
    }

    /** Enough for the planner to keep the small side of a join in memory, and stream the large one. */
    long estimate() {
        return LARGE.contains(name) || name.endsWith("_events") || name.endsWith("_values")
                ? Integer.MAX_VALUE
                : SMALL_ROWS;
    }

    /** In {@code columns}, a name that ends in {@code $} is text, and one that ends in {@code ~} is a real number. */
    static Relation of(String name, Origin origin, String columns, BiConsumer<NamedCapture, Table> rows) {
        List<Attribute> attributes = new ArrayList<>();
        for (String column : columns.split(" ", -1)) {
            DuckDBColumnType type = switch (column.charAt(column.length() - 1)) {
                case '$' -> DuckDBColumnType.VARCHAR;
                case '~' -> DuckDBColumnType.DOUBLE;
                default -> DuckDBColumnType.BIGINT;
            };
            attributes.add(new Attribute(column.replace("$", "").replace("~", ""), type));
        }
        return new Relation(name, origin, attributes, rows);
    }
}
