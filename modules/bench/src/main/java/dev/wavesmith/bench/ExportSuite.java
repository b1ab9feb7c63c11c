package dev.wavesmith.bench;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.OutputFolder;
import dev.wavesmith.base.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code query} and {@code export} in a small heap, beside {@code hotspots}, which only decodes and sums. */
final class ExportSuite {
    private static final String BY_CLASS = "SELECT class, sum(stall) FROM code GROUP BY 1";
    private static final String JOINED =
            "SELECT class, max(i.stall) FROM instructions i JOIN code USING (capture, dispatch, codeobj, vaddr) GROUP BY 1";

    private final Bench bench;
    private final List<Path> captures;
    private final Path output;

    private ExportSuite(Bench bench) throws IOException {
        long megabytes = bench.option("--megabytes", 100);
        this.bench = bench;
        this.output = bench.scratch("export").resolve("out");
        this.captures = List.of(
                bench.corpus().resolve("sqtt/gfx950_fp4_gemm"),
                LargeCaptures.grown(bench, "gfx950_fp4_gemm", megabytes, 1),
                LargeCaptures.grown(bench, "gfx1200_gemm", megabytes / 4, 1));
    }

    static void run(Bench bench) throws IOException {
        ExportSuite suite = new ExportSuite(bench);
        List<Column> columns = Stream.concat(
                        Stream.of(Column.text("command")),
                        suite.captures.stream().map(capture -> Column.number(capture.getFileName() + " s")))
                .toList();
        try (Table table = Table.open(Format.TEXT, bench.out(), columns)) {
            suite.row(table, "hotspots", "hotspots");
            suite.row(table, "query code", "query", BY_CLASS);
            suite.row(table, "query instructions", "query", JOINED);
            for (String format : List.of("html", "rocprofv3", "perfetto", "parquet")) {
                suite.row(table, "export " + format, "export", "--to", format, "-o", suite.output);
            }
        }
    }

    private void row(Table table, String name, Object... arguments) throws IOException {
        if (!bench.wants(name)) return;
        table.add(name);
        for (Path capture : captures) {
            ProcessBuilder command = bench.wavesmith(arguments);
            command.command().add(capture.toString());
            command.environment().put("WAVESMITH_JAVA_OPTS", "-Xmx1g");
            double[] times = new double[(int) bench.option("--runs", 1)];
            for (int run = 0; run < times.length; run++) {
                OutputFolder.delete(output);
                times[run] = Bench.secondsOnce(command, Set.of(0));
            }
            table.add(Bench.median(times), 2);
        }
        table.endRow();
        OutputFolder.delete(output);
    }
}
