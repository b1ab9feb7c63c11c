package dev.wavesmith.export.sql;

import dev.wavesmith.analysis.dump.Dump;
import dev.wavesmith.analysis.dump.DumpKind;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.OutputFolder;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.export.NamedCapture;
import dev.wavesmith.export.sql.ScanFunction.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Writes {@code TABLE/capture=NAME/data.parquet} for each table in which a capture has rows. */
public final class ParquetExport {
    private final Database database;
    private final List<NamedCapture> captures;
    private final int threads;

    private ParquetExport(Database database, List<NamedCapture> captures, int threads) {
        this.database = database;
        this.captures = captures;
        this.threads = threads;
    }

    public static void write(List<NamedCapture> captures, Path folder, int threads, Diagnostics diagnostics) {
        try (Database database = new Database(captures, threads, diagnostics)) {
            ParquetExport export = new ParquetExport(database, captures, threads);
            List<Path> partitions = new ArrayList<>();
            for (NamedCapture capture : captures) {
                for (Relation relation : database.relations) partitions.add(partition(relation, capture));
            }
            OutputFolder.write(folder, partitions, partial -> {
                for (int capture = 0; capture < captures.size(); capture++) export.write(capture, partial);
            });
            database.warnings.report(diagnostics);
        }
    }

    private static Path partition(Relation relation, NamedCapture capture) {
        return Path.of(relation.name(), "capture=" + capture.escapedName());
    }

    private void write(int index, Path root) {
        NamedCapture capture = captures.get(index);
        boolean hasTraces = !capture.traces().dispatches().isEmpty();
        if (hasTraces) writeRecords(index, root);
        for (int i = 0; i < database.relations.size(); i++) {
            Relation relation = database.relations.get(i);
            boolean applies = switch (relation.origin()) {
                case RECORDS -> false;
                case ANALYSIS -> hasTraces;
                case MARKERS -> Files.exists(root.resolve(partition(relation(DumpKind.SHADERDATA), capture)));
                case BUNDLE -> capture.bundle() != null;
            };
            if (applies) copy(new Request(i, index, index + 1), root);
        }
    }

    /** One pass over the traces feeds all tables of records, each of which is written by a query of its own. */
    private void writeRecords(int capture, Path root) {
        Map<DumpKind, Scan> scans = new EnumMap<>(DumpKind.class);
        // One failure brings down the rest, so only the first is told.
        CompletableFuture<Void> outcome = new CompletableFuture<>();
        try (ExecutorService queries =
                Executors.newThreadPerTaskExecutor(Thread.ofPlatform().daemon().factory())) {
            for (DumpKind kind : TraceTables.RECORD_KINDS) {
                Request request = new Request(database.relations.indexOf(relation(kind)), capture, capture + 1);
                Scan scan = database.scans.feed(request);
                scans.put(kind, scan);
                queries.execute(() -> {
                    if (!succeeds(() -> copy(request, root), outcome)) scan.close();
                });
            }
            Capture traces = captures.get(capture).traces();
            boolean isWhole =
                    succeeds(() -> database.warnings.add(Dump.writeRelations(scans, traces, threads)), outcome);
            for (Scan scan : scans.values()) {
                if (isWhole) scan.finish();
                else scan.fail(new CancellationException());
            }
        }
        if (outcome.isDone()) Parallel.join(outcome);
    }

    private static boolean succeeds(Runnable work, CompletableFuture<Void> outcome) {
        try {
            work.run();
            return true;
        } catch (RuntimeException | Error e) {
            outcome.completeExceptionally(e);
            return false;
        }
    }

    private Relation relation(DumpKind kind) {
        return database.relations.stream()
                .filter(each -> each.name().equals(TraceTables.name(kind)))
                .findFirst()
                .orElseThrow();
    }

    private void copy(Request request, Path root) {
        Path partition =
                root.resolve(partition(database.relations.get(request.relation()), captures.get(request.from())));
        try {
            Path file = Files.createDirectories(partition).resolve("data.parquet");
            String target = Database.literal(file.toAbsolutePath().toString());
            if (database.update("COPY (SELECT " + request.select() + ") TO " + target
                            + " (FORMAT parquet, COMPRESSION zstd)")
                    > 0) return;
            Files.delete(file);
            Files.delete(partition);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
