package dev.wavesmith.export.sql;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.export.NamedCapture;
import dev.wavesmith.export.Warnings;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.WaveState;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;

/** An embedded DuckDB whose tables are the records of some captures. */
public final class Database implements AutoCloseable {
    final List<Relation> relations = new ArrayList<>();
    final Warnings warnings = new Warnings();
    final ScanFunction scans;

    private final List<NamedCapture> captures;
    private final Diagnostics diagnostics;
    private final DuckDBConnection connection;

    public Database(List<NamedCapture> captures, int threads, Diagnostics diagnostics) {
        this.captures = captures;
        this.diagnostics = diagnostics;
        relations.addAll(new TraceTables(threads, warnings).all());
        relations.addAll(BundleTables.all());
        scans = new ScanFunction(relations, captures);
        try {
            connection = new DuckDBDriver()
                    .connect("jdbc:duckdb:", settings(threads))
                    .unwrap(DuckDBConnection.class);
            DuckDBFunctions.tableFunction()
                    .withName(ScanFunction.NAME)
                    .withParameters(DuckDBColumnType.INTEGER, DuckDBColumnType.INTEGER, DuckDBColumnType.INTEGER)
                    .withProjectionPushdown()
                    .withFunction(scans)
                    .register(connection);
        } catch (SQLException e) {
            throw new InputException("DuckDB does not start: " + e.getMessage(), e);
        }
    }

    /** Runs SQL, and writes at most {@code most} rows of the last statement's result, if that has one. */
    public void query(String sql, Format format, long most, TextBuffer out) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(definitions());
            if (!statement.execute(sql)) return;
            try (ResultSet result = statement.getResultSet()) {
                if (ResultRows.write(result, format, most, out)) {
                    diagnostics.warn("there are more rows than these " + most + "; --top 0 shows all");
                }
            }
        } catch (SQLException e) {
            throw failure(e);
        } finally {
            warnings.report(diagnostics);
        }
    }

    /** Runs a statement, which may go on beside others, and returns the number of rows that it wrote. */
    long update(String sql) {
        try (Connection own = connection.duplicate();
                Statement statement = own.createStatement()) {
            return statement.executeLargeUpdate(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static Properties settings(int threads) {
        Properties settings = new Properties();
        settings.setProperty("threads", Integer.toString(threads));
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        // By default it would download extensions unasked, and spill into the working folder.
        settings.setProperty("autoinstall_known_extensions", "false");
        String spill = "wavesmith-" + UUID.randomUUID();
        settings.setProperty(
                "temp_directory",
                Path.of(System.getProperty("java.io.tmpdir"), spill).toString());
        return settings;
    }

    private String definitions() {
        StringBuilder sql = new StringBuilder();
        String names = list(captures.stream().map(NamedCapture::name));
        sql.append("CREATE OR REPLACE MACRO capture_name(i) AS " + names + "[i + 1];");
        sql.append(
                "CREATE OR REPLACE MACRO category_name(category) AS " + labels(Category.values()) + "[category + 1];");
        sql.append("CREATE OR REPLACE MACRO state_name(state) AS " + labels(WaveState.values()) + "[state];");
        for (int i = 0; i < relations.size(); i++) {
            sql.append("CREATE OR REPLACE VIEW " + relations.get(i).name());
            sql.append(" AS SELECT capture_name(" + Relation.CAPTURE_INDEX + ") AS capture, ");
            sql.append(new ScanFunction.Request(i, 0, captures.size()).select()).append(';');
        }
        return sql.toString();
    }

    private static String labels(Enum<?>[] constants) {
        return list(Stream.of(constants).map(constant -> constant.name().toLowerCase(Locale.ROOT)));
    }

    private static String list(Stream<String> texts) {
        return texts.map(Database::literal).collect(Collectors.joining(", ", "([", "])"));
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private InputException failure(SQLException e) {
        scans.rethrowFailure();
        return new InputException(String.valueOf(e.getMessage()), e);
    }
}
