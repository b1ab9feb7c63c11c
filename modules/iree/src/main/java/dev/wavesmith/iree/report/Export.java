package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.MetricSample;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;
import java.util.EnumMap;
import java.util.Map;

/** {@code export}: every record as a JSON line, in the versioned format {@code ireeperf-jsonl}. */
public final class Export {
    public static final int SCHEMA_VERSION = 15;
    public static final String FORMAT = "ireeperf-jsonl";

    private static final String SCHEMA = """
            {"schema_version":15,"record_type":"schema","format":"ireeperf-jsonl",\
            "contract":"schema_versioned_interchange","row_key":"record_type","source_format":"ireeprof",\
            "source_version_major":1,"source_version_minor":MINOR,"time_domains":{\
            "iree_host_time_ns":"iree_time_now monotonic nanoseconds",\
            "device_tick":"raw physical-device timestamp ticks",\
            "driver_host_cpu_timestamp_ns":"driver-sampled CPU timestamp nanoseconds",\
            "driver_host_system_timestamp":"driver-sampled system timestamp units scaled by host_system_frequency_hz",\
            "device_tick_duration_ns":"duration nanoseconds derived from device_tick clock fit"},\
            "clock_fit":{"basis":"first_last_clock_correlation","rounding":"nearest_integer_nanosecond"}}
            """;
    private static final String SESSION =
            " session_id stream_id event_id session_status_code=session_status_value session_status";

    private final Catalog catalog;
    private final Failures failures = new Failures();
    private final Map<Content, Row<Event>> recordRows = new EnumMap<>(Content.class);
    /** The rows for frames that have no records, or none that the format knows. */
    private final Map<Content, Row<Event>> frameRows = new EnumMap<>(Content.class);

    private final Row<Event> truncated =
            diagnostic("error", "truncated_chunk", "chunk was marked truncated by the producer", " dropped_records");

    private Export(Bundle bundle) {
        catalog = Catalog.read(bundle);
        for (Content content : Content.values()) {
            if (!bundle.has(content)) continue;
            Row<Event> row = ExportRows.of(content);
            if (row != null) recordRows.put(content, row);
            else frameRows.put(content, frameRow(content));
        }
    }

    public static void print(Report.Request request) {
        printWithout(request);
    }

    /** Leaves out the records of some contents. */
    public static void printWithout(Report.Request request, Content... omitted) {
        Bundle bundle = request.bundle();
        Export export = new Export(bundle);
        for (Content content : omitted) export.recordRows.remove(content);
        request.out().buffer().append(SCHEMA.replace("MINOR", String.valueOf(bundle.minorVersion())));
        request.out().records(bundle, bundle.frames(Content.values()), export::printSlice);
        export.failures.report(bundle, request.diagnostics());
    }

    private static Row<Event> frameRow(Content content) {
        return switch (content) {
            case SESSION_BEGIN -> ExportRows.row(Event.columns(content), "session", "event='begin'" + SESSION);
            case SESSION_END -> ExportRows.row(Event.columns(content), "session", "event='end'" + SESSION);
            case UNKNOWN_FRAME -> diagnostic("warning", "unknown_record", "unknown profile file record type", "");
            default -> diagnostic("warning", "unknown_chunk", "unknown profile chunk content type", "");
        };
    }

    private static Row<Event> diagnostic(String severity, String category, String message, String more) {
        return ExportRows.row(
                Event.columns(Content.UNKNOWN_FRAME).put("message", Name.of(message)),
                "diagnostic",
                "severity='" + severity + "' category='" + category + "' content_type message" + more);
    }

    private void printSlice(Cursor cursor, Printer out) {
        Event event = new Event(catalog, cursor);
        while (cursor.nextFrame()) {
            if (cursor.startsFrame()) {
                if (cursor.is(Frame.TRUNCATED) && cursor.get(Frame.TYPE) == Frame.CHUNK) out.print(truncated, event);
                Row<Event> frameRow = frameRows.get(cursor.content());
                if (frameRow != null) out.print(frameRow, event);
            }
            Row<Event> row = recordRows.get(cursor.content());
            while (row != null && cursor.nextRecord()) out.print(row, resolve(event));
        }
    }

    /** Looks up all that the row refers to, so that a fault never leaves half a line. */
    private Event resolve(Event event) {
        Entry record = event.record;
        return switch (record.content()) {
            case DISPATCH_EVENTS -> event.derive(Span.DISPATCH).withKey(catalog.key(Span.DISPATCH, record));
            case QUEUE_DEVICE_EVENTS -> event.derive(Span.QUEUE_DEVICE);
            case COUNTER_SAMPLES -> event.derive(Span.COUNTER);
            case COMMAND_OPERATIONS -> event.withKey(catalog.commandKey(record));
            case HOST_EXECUTION_EVENTS -> {
                failures.check(record);
                yield event.withKey(Span.HOST.hasFunction(record) ? catalog.key(Span.HOST, record) : null);
            }
            case DEVICE_METRIC_SAMPLES -> {
                for (int i = 0; i < record.get(MetricSample.VALUE_COUNT); i++) catalog.metric(record, i);
                yield event;
            }
            default -> event;
        };
    }
}
