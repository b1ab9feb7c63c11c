package dev.wavesmith.cli;

import dev.wavesmith.base.Format;
import dev.wavesmith.export.NamedCapture;
import dev.wavesmith.export.Selection;
import dev.wavesmith.export.sql.Database;
import java.nio.file.Path;
import java.util.List;

final class QueryCommand extends Subcommand {
    private static final int ROWS_ON_A_SCREEN = 100;

    private final Argument<String> sql =
            arguments.operand(Value.text("SQL"), "In DuckDB's dialect. Try 'SHOW TABLES' and 'DESCRIBE code'.");
    private final Argument<Path> paths = arguments.operands(Value.path("CAPTURE"), CaptureOptions.CAPTURE);
    private final Argument<Integer> top = arguments.option(
            "--top", Value.number("N", 0, Integer.MAX_VALUE), "Show the first N rows; 0 shows all. Text stops at 100.");
    private final KernelOption kernel = new KernelOption(arguments);
    private final CaptureOptions captures = new CaptureOptions(arguments);
    private final TableOptions output = new TableOptions(arguments);
    private final ThreadOptions threads = new ThreadOptions(arguments);

    QueryCommand() {
        super(
                "query",
                "Runs SQL over the records of captures and bundles. docs/query.md describes the tables.",
                "'SELECT class, sum(stall) FROM code GROUP BY 1 ORDER BY 2 DESC' examples/gemm");
    }

    @Override
    int run(Terminal terminal) {
        Selection selection = new Selection(captures.dispatches(), kernel.glob(), captures.codeObjects());
        List<NamedCapture> opened = NamedCapture.open(paths.all(), selection, threads.count(), terminal);
        int rows = top.orElse(output.format() == Format.TEXT ? ROWS_ON_A_SCREEN : 0);
        try (Database database = new Database(opened, threads.count(), terminal)) {
            output.write(
                    terminal,
                    NamedCapture.files(opened),
                    out -> database.query(sql.get(), output.format(), rows == 0 ? Long.MAX_VALUE : rows, out));
        }
        return Exit.OK;
    }
}
