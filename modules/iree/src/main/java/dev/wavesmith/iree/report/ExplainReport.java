package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.Metadata.ClockRecord;
import dev.wavesmith.ireeprof.Metadata.QueueRecord;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code explain}: how busy each device and queue was, the costliest functions and dispatches, and memory peaks. */
public final class ExplainReport {
    private static final int TOP_FUNCTIONS = 10;

    private final Printer out;
    private final Catalog catalog;
    private final DispatchScan scan;
    private final QueueTotals queueTotals;
    private final MemoryLedger memory = new MemoryLedger(MemoryLedger.Depth.DEVICES);
    /** The host's spans are ranked only if the device timed nothing. */
    private final boolean onDevice;

    private final Name source;

    private ExplainReport(Report.Request request) {
        out = request.out();
        catalog = Catalog.read(request.bundle());
        queueTotals = new QueueTotals(catalog);
        scan = DispatchScan.run(request, catalog, Dispatches.View.EXPLAIN);
        request.bundle().scan(this::addMemoryEvents, Content.MEMORY_EVENTS);
        onDevice = scan.device.matched().valid() != 0;
        source = Name.of(onDevice ? "device_dispatch_event" : "host_execution_event");
    }

    public static void print(Report.Request request) {
        ExplainReport report = new ExplainReport(request);
        report.printSummary();
        report.printDevices();
        report.printQueues();
        report.printTopFunctions();
        report.printTopDispatches();
        request.out().print(report.queueTotals.row());
        report.printMemory();
        Hints.print(request.out(), report.scan, report.queueTotals.events(), report.memory);
    }

    private void addMemoryEvents(Cursor chunk) {
        while (chunk.nextRecord()) memory.add(chunk);
    }

    private void printSummary() {
        out.print(scan.putCounts(Health.columns(catalog.bundle()))
                .put("queues", catalog.queues().size())
                .put("queue_events", queueTotals.events())
                .put("command_buffers", catalog.commandBuffers().size())
                .put("command_operations", catalog.commandCount())
                .put("memory_events", memory.eventCount())
                .row("explain_summary", """
                        file_records chunk_records unknown_records unknown_chunks truncated_chunks dropped_records
                        non_ok_session_end_records dispatches=matched_dispatches valid_dispatches invalid_dispatches
                        host_dispatches=matched_host_dispatches valid_host_dispatches invalid_host_dispatches queues
                        queue_events command_buffers command_operations memory_events
                        """ + Health.FIRST_FAILURE, """
                        IREE HAL profile explain
                        health: records={file_records} chunks={chunk_records} {unknown_records=} {unknown_chunks=} \
                        {truncated_chunks=} {dropped_records=}
                        {?non_ok_session_end_records}session_status: non_ok_session_end={non_ok_session_end_records} \
                        first_session_id={first_non_ok_session_id} first_stream_id={first_non_ok_stream_id} \
                        first_event_id={first_non_ok_event_id} first_status_code={first_non_ok_status_code} \
                        first_status={first_non_ok_status}
                        {/}coverage: dispatches={matched_dispatches} valid={valid_dispatches} \
                        invalid={invalid_dispatches} host_dispatches={matched_host_dispatches} \
                        valid_host={valid_host_dispatches} invalid_host={invalid_host_dispatches} {queues=} \
                        {queue_events=} {command_buffers=} {command_operations=} {memory_events=}
                        """));
    }

    private void printDevices() {
        Map<Long, Timing> devices = new LinkedHashMap<>();
        for (Cursor sample = catalog.bundle().cursor(Content.CLOCK_CORRELATIONS); sample.next(); ) {
            devices.computeIfAbsent(sample.get(ClockRecord.DEVICE), _ -> new Timing());
        }
        for (Cursor chunk = catalog.bundle().cursor(Content.DISPATCH_EVENTS); chunk.nextFrame(); ) {
            devices.computeIfAbsent(chunk.get(Frame.DEVICE), _ -> new Timing());
        }
        for (FunctionTiming function : scan.device.functions.values()) {
            Objects.requireNonNull(devices.get(function.device)).add(function);
        }
        out.heading("devices:");
        devices.forEach(this::printDevice);
    }

    private void printDevice(long device, Timing dispatches) {
        Clock clock = catalog.clock(device);
        double visible = Unsigned.toDouble(dispatches.extent());
        double share = visible > 0 ? Unsigned.toDouble(dispatches.total()) / visible : 0;
        out.print(Columns.single()
                .put("physical_device_ordinal", device)
                .put("clock_fit_available", clock.isFitted())
                .put("clock_samples", catalog.clockSamples(device).count())
                .putDecimal("visible_span_ticks", visible)
                .put("active_dispatch_ticks", dispatches.total())
                .putDecimal("active_over_visible", share, 6)
                .putDecimal("_active_over_visible", share)
                .putDecimal("tick_frequency_hz", clock.ticksPerSecond())
                .putDecimal("visible_span_ns", visible * clock.nanosPerTick())
                .put("active_dispatch_time_ns_available", dispatches.total() != 0 && dispatches.hasNanos(clock))
                .put("active_dispatch_ns", dispatches.nanos(clock, dispatches.total()))
                .row("explain_device", """
                          device[{physical_device_ordinal}]: clock_fit={clock_fit_available} {clock_samples=} \
                        {visible_span_ticks=} {active_dispatch_ticks=} {_active_over_visible=}
                        {?active_dispatch_time_ns_available}    {visible_span_ns=} {active_dispatch_ns=} \
                        {tick_frequency_hz=}
                        {/}"""));
    }

    private void printQueues() {
        out.heading("queues:");
        List<List<Submission>> submissions = Submission.byQueue(catalog, scan.device.submissions.values());
        for (int i = 0; i < submissions.size(); i++) {
            Entry queue = catalog.queues().get(i);
            Clock clock = catalog.clock(queue.get(QueueRecord.DEVICE));
            out.print(new QueueActivity(submissions.get(i)).row(queue, clock, queueTotals.events() != 0));
        }
    }

    private void printTopFunctions() {
        out.heading("top functions by total dispatch time:");
        List<FunctionTiming> ranked = new ArrayList<>((onDevice ? scan.device : scan.host).functions.values());
        ranked.removeIf(function -> function.valid() == 0);
        ranked.sort((a, b) -> Double.compare(cost(b), cost(a)));
        Row<FunctionTiming> row = FunctionTiming.columns()
                .count("rank", f -> ranked.indexOf(f) + 1L)
                .count("total_ticks", f -> onDevice ? f.total() : 0)
                .count("max_ticks", f -> onDevice ? f.max() : 0)
                .put("timing_source", source)
                .put("_on_device", onDevice)
                .row("explain_top_function", "rank" + FunctionTiming.IDS + """
                        dispatches=count valid invalid total_ticks max_ticks timing_source
                        duration_ns_available=time_ns_available total_ns avg_ns max_ns total_tile_count
                        total_tile_duration_sum_ns
                        """, """
                          #{rank} {key} device={physical_device_ordinal} executable={executable_id} \
                        function={function_ordinal} {count=} {valid=} {invalid=} {timing_source=} \
                        {?_on_device}{total_ticks=} {max_ticks=}{:}{total_tile_count=} {total_tile_duration_sum_ns=}{/}\
                        {?time_ns_available} {total_ns=} {avg_ns=} {max_ns=}{/}
                        """);
        out.printAll(row, ranked.subList(0, Math.min(TOP_FUNCTIONS, ranked.size())));
    }

    private static double cost(FunctionTiming function) {
        return Unsigned.toDouble(
                function.hasNanos(function.clock) ? function.clock.nanos(function.total()) : function.total());
    }

    private void printTopDispatches() {
        out.heading("top individual dispatches:");
        Span span = onDevice ? Span.DISPATCH : Span.HOST;
        List<Entry> longest = (onDevice ? scan.device : scan.host).longest.events();
        String json = onDevice ? """
                key timing_source duration_ticks duration_ns_available duration_ns tile_count=#0 tile_duration_sum_ns=#0
                """ : """
                command_buffer_id command_index key timing_source duration_ticks=#0 duration_ns_available=#true
                duration_ns tile_count tile_duration_sum_ns
                """;
        String text = onDevice ? "{duration_ticks=}{?duration_ns_available} {duration_ns=}{/}\n" : """
                {duration_ns=} {tile_count=} {tile_duration_sum_ns=}\
                {?command_buffer_id} command_buffer={command_buffer_id} {command_index=}{/}
                """;
        Row<Event> row = Event.columns(onDevice ? Content.DISPATCH_EVENTS : Content.HOST_EXECUTION_EVENTS)
                .count("rank", e -> longest.indexOf(e.record) + 1L)
                .put("timing_source", source)
                .row("explain_top_dispatch", "rank event_id submission_id" + Event.QUEUE + json, """
                          #{rank} event={event_id} submission={submission_id} {key} device={physical_device_ordinal} \
                        queue={queue_ordinal} stream={stream_id} {timing_source=}\s""" + text);
        for (Entry event : longest) out.print(row, new Event(catalog, event).withKey(catalog.key(span, event)));
    }

    private void printMemory() {
        out.heading("memory pressure:");
        out.printAll(MemoryReport.deviceColumns().row("explain_memory_pressure", """
                physical_device_ordinal slab_high_water_bytes pool_reserved_high_water_bytes
                pool_materialized_high_water_bytes queue_inflight_high_water_bytes buffer_high_water_bytes pool_waits
                """, """
                  device[{physical_device_ordinal}]: slab_high_water={slab_high_water_bytes} \
                pool_reserved_high_water={pool_reserved_high_water_bytes} \
                pool_materialized_high_water={pool_materialized_high_water_bytes} \
                queue_inflight_high_water={queue_inflight_high_water_bytes} \
                buffer_high_water={buffer_high_water_bytes} {pool_waits=}
                """), memory.devices.values());
    }
}
