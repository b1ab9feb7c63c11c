package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.DispatchEvent;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Layout;
import dev.wavesmith.ireeprof.Name;
import java.util.BitSet;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** {@code dispatch}: the times of each function. Also the list of events that four commands give on request. */
public final class DispatchReport {
    private static final String SUMMARY_TEXT = """
            IREE HAL profile dispatch summary
            filter: {filter}
            dispatches: total={total_dispatches} matched={matched_dispatches} valid={valid_dispatches} \
            invalid={invalid_dispatches} groups={aggregate_groups}
            host_dispatches: total={total_host_dispatches} matched={matched_host_dispatches} \
            valid={valid_host_dispatches} invalid={invalid_host_dispatches} groups={host_aggregate_groups}
            groups:
            """;
    private static final String IDS_TEXT = """
            device={physical_device_ordinal} executable={executable_id} function={function_ordinal} {count=} {valid=} \
            {invalid=}
            """;
    private static final String NANOS_TEXT =
            "    time_ns: min={min_ns} avg={avg_ns} stddev={stddev_ns} max={max_ns} total={total_ns}";
    private static final String GEOMETRY_JSON =
            " last_workgroup_count=workgroup_count last_workgroup_size=workgroup_size";
    private static final String GEOMETRY_TEXT = "    last_geometry: workgroup_count={_count} workgroup_size={_size}\n";

    /** The counts of one source of dispatches. */
    private static final class Counts {
        final Timing matched = new Timing();
        long total;
        long groups;

        void add(Dispatches dispatches, boolean grouped) {
            total += dispatches.total();
            matched.add(dispatches.matched());
            if (grouped) groups += dispatches.functions.size();
        }

        void putIn(Columns<Boolean> columns, String infix) {
            columns.put("total_" + infix + "dispatches", total)
                    .put("matched_" + infix + "dispatches", matched.count())
                    .put("valid_" + infix + "dispatches", matched.valid())
                    .put("invalid_" + infix + "dispatches", matched.invalid())
                    .put(infix + "aggregate_groups", groups);
        }
    }

    private final Report.Request request;
    private final Counts device = new Counts();
    private final Counts host = new Counts();

    private DispatchReport(Report.Request request) {
        this.request = request;
    }

    public static void print(Report.Request request) {
        DispatchReport report = new DispatchReport(request);
        if (request.query().events()) report.printEvents(Dispatches.View.DISPATCH);
        else report.printGroups();
    }

    static void printEvents(Report.Request request, Dispatches.View view) {
        new DispatchReport(request).printEvents(view);
    }

    /** Three numbers such as 64x1x1. */
    static Name grid(Entry record, Field array) {
        return Name.of(
                record.get(array.element(0)) + "x" + record.get(array.element(1)) + "x" + record.get(array.element(2)));
    }

    private void printGroups() {
        DispatchScan scan = DispatchScan.run(request, Catalog.read(request.bundle()), Dispatches.View.DISPATCH);
        device.add(scan.device, true);
        host.add(scan.host, true);
        printSummary("aggregate");
        Row<FunctionTiming> deviceRow = groupColumns(DispatchEvent.LAYOUT)
                .row(
                        "dispatch_group",
                        FunctionTiming.IDS + """
                        count valid invalid min_ticks avg_ticks stddev_ticks max_ticks total_ticks clock_fit_available
                        time_ns_available min_ns avg_ns stddev_ns max_ns total_ns
                        """ + GEOMETRY_JSON,
                        "  {key}\n    " + IDS_TEXT + """
                        {?valid}    ticks: min={min_ticks} avg={avg_ticks} stddev={stddev_ticks} max={max_ticks} \
                        total={total_ticks}
                        {?time_ns_available}""" + NANOS_TEXT + "{:}    time_ns: unavailable{/}\n{/}"
                                + GEOMETRY_TEXT);
        Row<FunctionTiming> hostRow = groupColumns(HostEvent.LAYOUT)
                .row(
                        "host_dispatch_group",
                        Event.HOST_TIMING + FunctionTiming.IDS + """
                        count valid invalid min_ns avg_ns stddev_ns max_ns total_ns total_tile_count
                        total_tile_duration_sum_ns
                        """ + GEOMETRY_JSON,
                        "  {key}\n    timing=host_execution " + IDS_TEXT + "{?valid}" + NANOS_TEXT
                                + " tile_count={total_tile_count} tile_sum_ns={total_tile_duration_sum_ns}\n{/}"
                                + GEOMETRY_TEXT);
        for (FunctionTiming function : scan.device.functions.values())
            request.out().print(deviceRow, function);
        for (FunctionTiming function : scan.host.functions.values())
            request.out().print(hostRow, function);
    }

    /** A function's sums, and the geometry of its last dispatch. */
    private Columns<FunctionTiming> groupColumns(Layout event) {
        Cursor cursor = request.bundle().cursor();
        Field count = event.field("workgroup_count").orElseThrow();
        Field size = event.field("workgroup_size").orElseThrow();
        return FunctionTiming.columns()
                .stored(event, f -> cursor.seek(f.last))
                .text("_count", f -> grid(cursor.seek(f.last), count))
                .text("_size", f -> grid(cursor.seek(f.last), size));
    }

    private void printEvents(Dispatches.View view) {
        Bundle bundle = request.bundle();
        Catalog catalog = Catalog.read(bundle);
        String ids = Event.QUEUE + "event_id" + Event.COMMAND + "key flags ";
        Row<Event> deviceRow = Event.columns(Content.DISPATCH_EVENTS).row("dispatch_event", ids + """
                workgroup_count workgroup_size start_tick end_tick duration_ticks valid clock_fit_available
                device_tick_domain='device_tick' duration_time_domain='device_tick_duration_ns' duration_ns
                """, "");
        Row<Event> hostRow = Event.columns(Content.HOST_EXECUTION_EVENTS)
                .row("host_dispatch_event", Event.HOST_TIMING + ids + """
                status_code workgroup_count workgroup_size start_host_time_ns end_host_time_ns duration_ns valid
                tile_count tile_duration_sum_ns
                """, "");
        Failures failures = new Failures();
        BitSet frames = bundle.frames(Content.DISPATCH_EVENTS, Content.HOST_EXECUTION_EVENTS);
        Queue<DispatchScan> scans = new ConcurrentLinkedQueue<>();
        request.out().records(bundle, frames, (cursor, out) -> {
            DispatchScan scan = Objects.requireNonNullElseGet(
                    scans.poll(), () -> new DispatchScan(catalog, request.query(), view, failures));
            Event event = new Event(catalog, cursor);
            while (cursor.nextFrame()) {
                Row<Event> row = cursor.content() == Content.DISPATCH_EVENTS ? deviceRow : hostRow;
                scan.addChunk(cursor, key -> out.print(row, event.withKey(key)));
            }
            scans.add(scan);
        });
        for (DispatchScan scan : scans) {
            device.add(scan.device, false);
            host.add(scan.host, false);
        }
        printSummary("events");
        failures.report(bundle, request.diagnostics());
        long matched = device.matched.count() + host.matched.count();
        request.explainIfEmpty(device.total + host.total, matched, "dispatch events", DispatchScan.MODES);
    }

    private void printSummary(String mode) {
        Columns<Boolean> summary = request.query().header();
        device.putIn(summary, "");
        host.putIn(summary, "host_");
        request.out().print(summary.row("dispatch_summary", "mode='" + mode + "' " + summary.names(), SUMMARY_TEXT));
    }
}
