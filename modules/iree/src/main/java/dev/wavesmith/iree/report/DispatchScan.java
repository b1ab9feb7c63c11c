package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over the dispatches that the device timed and those that ran on the host. */
final class DispatchScan {
    static final String MODES = "--device_profiling_mode=dispatch-events or host-execution";

    /** The text for {@link #putCounts}. */
    static final String COUNTS_TEXT = """
                 {matched_dispatches=} valid={valid_dispatches} invalid={invalid_dispatches} \
                {matched_host_dispatches=} host_valid={valid_host_dispatches} host_invalid={invalid_host_dispatches}
                """;

    final Catalog catalog;
    final Dispatches device;
    final Dispatches host;

    private final Failures failures;

    DispatchScan(Catalog catalog, Query query, Dispatches.View view, Failures failures) {
        this.catalog = catalog;
        this.device = new Dispatches(Span.DISPATCH, catalog, query, view);
        this.host = new Dispatches(Span.HOST, catalog, query, view);
        this.failures = failures;
    }

    /** Scans the whole bundle, and warns of failed operations and of an empty result. */
    static DispatchScan run(Report.Request request, Catalog catalog, Dispatches.View view) {
        Failures failures = new Failures();
        DispatchScan scan = new DispatchScan(catalog, request.query(), view, failures);
        request.bundle()
                .scanInParts(
                        () -> new DispatchScan(catalog, request.query(), view, failures),
                        (part, chunk) -> part.addChunk(chunk, null),
                        scan::merge,
                        Content.DISPATCH_EVENTS,
                        Content.HOST_EXECUTION_EVENTS);
        failures.report(request.bundle(), request.diagnostics());
        if (view != Dispatches.View.QUEUE) {
            long matched = scan.device.matched().count() + scan.host.matched().count();
            request.explainIfEmpty(scan.device.total() + scan.host.total(), matched, "dispatch events", MODES);
        }
        return scan;
    }

    /** Adds a frame's events, and shows {@code visit} each dispatch that the query chooses, with its key. */
    void addChunk(Cursor chunk, @Nullable Consumer<Name> visit) {
        Dispatches dispatches = chunk.content() == Content.DISPATCH_EVENTS ? device : host;
        while (dispatches.addRun(chunk, failures)) {
            if (visit != null) dispatches.forEachChosen(chunk, visit);
        }
    }

    private void merge(DispatchScan part) {
        device.merge(part.device);
        host.merge(part.host);
    }

    /** Adds the counts that most summaries end in. */
    Columns<Boolean> putCounts(Columns<Boolean> columns) {
        Timing onDevice = device.matched();
        Timing onHost = host.matched();
        return columns.put("matched_dispatches", onDevice.count())
                .put("valid_dispatches", onDevice.valid())
                .put("invalid_dispatches", onDevice.invalid())
                .put("matched_host_dispatches", onHost.count())
                .put("valid_host_dispatches", onHost.valid())
                .put("invalid_host_dispatches", onHost.invalid());
    }
}
