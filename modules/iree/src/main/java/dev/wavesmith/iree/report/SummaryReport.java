package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.ClockSamples;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Events.MetricSample;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.Metadata.DeviceRecord;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;
import java.util.EnumMap;
import java.util.Map;

/** {@code summary}: how much of everything a bundle holds, and each device's clock and dispatch times. */
public final class SummaryReport {
    private static final String JSON = "file_records session_begin_records chunk_records session_end_records"
            + " non_ok_session_end_records unknown_records" + Health.FIRST_FAILURE + """
            device_chunks queue_chunks executable_chunks executable_records executable_code_object_chunks
            executable_code_object_records executable_code_object_data_bytes executable_code_object_load_chunks
            executable_code_object_load_records executable_function_chunks executable_function_records
            command_buffer_chunks command_buffer_records command_operation_chunks command_operation_records
            clock_correlation_chunks dispatch_event_chunks queue_event_chunks queue_event_records
            queue_device_event_chunks queue_device_event_records host_execution_event_chunks
            host_execution_event_records invalid_host_execution_event_records total_host_execution_duration_ns
            command_region_event_chunks command_region_event_records invalid_command_region_event_records
            total_command_region_duration_ns memory_event_chunks memory_event_records event_relationship_chunks
            event_relationship_records counter_set_chunks counter_set_records counter_chunks counter_records
            counter_sample_chunks counter_sample_records device_metric_source_chunks device_metric_source_records
            device_metric_descriptor_chunks device_metric_descriptor_records device_metric_sample_chunks
            device_metric_sample_records device_metric_values invalid_device_metric_sample_records
            executable_trace_chunks executable_trace_records executable_trace_data_bytes unknown_chunks
            truncated_chunks dropped_records
            """;

    private static final String TEXT = """
            IREE HAL profile summary
            records: file={file_records} session_begin={session_begin_records} chunks={chunk_records} \
            session_end={session_end_records} non_ok_session_end={non_ok_session_end_records} unknown={unknown_records}
            {?non_ok_session_end_records}session_status: {first_non_ok_session_id=} {first_non_ok_stream_id=} \
            {first_non_ok_event_id=} {first_non_ok_status_code=} {first_non_ok_status=}
            {/}chunks:{_chunks} unknown={unknown_chunks} truncated={truncated_chunks} {dropped_records=}
            metadata_records: executables={executable_records} executable_code_objects={executable_code_object_records} \
            executable_code_object_loads={executable_code_object_load_records} \
            executable_functions={executable_function_records} command_buffers={command_buffer_records} \
            command_operations={command_operation_records}
            event_records: queue_events={queue_event_records} queue_device_events={queue_device_event_records} \
            host_execution_events={host_execution_event_records} \
            invalid_host_execution_events={invalid_host_execution_event_records} \
            host_execution_duration_ns={total_host_execution_duration_ns} memory_events={memory_event_records} \
            command_region_events={command_region_event_records} \
            invalid_command_region_events={invalid_command_region_event_records} \
            command_region_duration_ns={total_command_region_duration_ns} \
            event_relationships={event_relationship_records} counter_samples={counter_sample_records} \
            executable_traces={executable_trace_records}
            trace_data_bytes: code_objects={executable_code_object_data_bytes} \
            executable_traces={executable_trace_data_bytes}
            counter_records: counter_sets={counter_set_records} counters={counter_records}
            device_metric_records: sources={device_metric_source_records} \
            descriptors={device_metric_descriptor_records} samples={device_metric_sample_records} \
            values={device_metric_values} invalid_samples={invalid_device_metric_sample_records}
            devices:
            """;

    private static final String DEVICE_TEXT = """
              device[{physical_device_ordinal}]: {device_records=} queues={queue_records}/{queues}
                {clock_samples=} min_uncertainty_ns={min_clock_uncertainty_ns} \
            max_uncertainty_ns={max_clock_uncertainty_ns} invalid_alignment_samples={invalid_clock_alignment_samples}
            {?invalid_clock_alignment_samples}    warning: device clock samples are not aligned with profiled event \
            ticks; raw device events are retained, but host timeline correlation is disabled
            {/}    clock_fit: {?clock_fit_available}{ns_per_tick=} {tick_frequency_hz=} {_device_delta_ticks=} \
            {_host_delta_ns=}{:}unavailable{?_device_delta_ticks}
                stated_tick_rate: {ns_per_tick=} {tick_frequency_hz=}{/}{/}
                {dispatches=} valid={valid_dispatches} invalid={invalid_dispatches}
            {?valid_dispatches}    dispatch_tick_range: start={earliest_dispatch_start_tick} \
            end={latest_dispatch_end_tick} covered_by_clock_samples={dispatch_ticks_covered_by_clock_samples}
                dispatch_ticks: min={min_dispatch_ticks} avg={avg_dispatch_ticks} max={max_dispatch_ticks} \
            total={total_dispatch_ticks}
            {?_device_delta_ticks}    dispatch_time_ns: {?dispatch_time_available}min={min_dispatch_ns} \
            avg={avg_dispatch_ns} max={max_dispatch_ns} total={total_dispatch_ns}{:}unavailable{/}
            {/}{/}    device_metrics: samples={device_metric_samples} values={device_metric_values} \
            invalid_samples={invalid_device_metric_samples}
            """;

    private static final class Device {
        final long ordinal;
        final Timing dispatches = new Timing();
        final Timing metricSamples = new Timing();
        long records;
        long queueRecords;
        long queues;
        long metricValues;

        Device(long ordinal) {
            this.ordinal = ordinal;
        }
    }

    /** The records of one content, and the bytes or values that follow them. */
    private static final class Tally {
        final Timing spans = new Timing();
        long records;
        long payload;
    }

    private final Bundle bundle;
    private final Map<Content, Tally> tallies = new EnumMap<>(Content.class);
    private final Groups<Device> devices = new Groups<>();
    private final Failures failures = new Failures();

    private final SpanRun run = new SpanRun();

    private SummaryReport(Bundle bundle) {
        this.bundle = bundle;
    }

    public static void print(Report.Request request) {
        SummaryReport report = new SummaryReport(request.bundle());
        request.bundle().scan(report::addChunk, Content.values());
        Catalog catalog = Catalog.readNamesAndClocks(request.bundle());
        request.out().print(report.totals().row("summary", JSON, TEXT));
        for (Device device : report.devices.values()) {
            request.out()
                    .print(columns(device, catalog.clockSamples(device.ordinal)).row("device_summary", DEVICE_TEXT));
        }
        report.failures.report(request.bundle(), request.diagnostics());
    }

    private void addChunk(Cursor chunk) {
        Tally tally = tally(chunk.content());
        switch (chunk.content()) {
            case DISPATCH_EVENTS -> addSpans(chunk, Span.DISPATCH, tally, device(chunk.get(Frame.DEVICE)).dispatches);
            case HOST_EXECUTION_EVENTS -> addHostEvents(chunk, tally);
            case COMMAND_REGION_EVENTS -> addSpans(chunk, Span.REGION, tally, tally.spans);
            case DEVICES, QUEUES, CLOCK_CORRELATIONS, DEVICE_METRIC_SAMPLES -> addToDevices(chunk, tally);
            default -> count(chunk, tally);
        }
    }

    private void addSpans(Cursor chunk, Span span, Tally tally, Timing timing) {
        for (int size; (size = chunk.nextRun()) > 0; tally.records += size) timing.add(run.load(span, chunk, size));
    }

    private void addHostEvents(Cursor chunk, Tally tally) {
        for (int size; (size = chunk.nextRun(HostEvent.STATUS)) > 0; tally.records += size) {
            failures.check(chunk, size);
            tally.spans.add(run.load(Span.HOST, chunk, size));
        }
    }

    private static void count(Cursor chunk, Tally tally) {
        for (int size; (size = chunk.nextRun()) > 0; tally.records += size) tally.payload += size * chunk.tailSize();
    }

    private void addToDevices(Cursor record, Tally tally) {
        Field ordinal =
                record.content().layout().field("physical_device_ordinal").orElseThrow();
        for (; record.nextRecord(); tally.records++) {
            Device device = device(record.get(ordinal));
            switch (record.content()) {
                case QUEUES -> device.queueRecords++;
                case DEVICES -> {
                    device.records++;
                    device.queues = record.get(DeviceRecord.QUEUE_COUNT);
                }
                case DEVICE_METRIC_SAMPLES -> {
                    long begin = record.get(MetricSample.BEGIN);
                    boolean valid = begin >= 0 && record.get(MetricSample.END) >= begin;
                    device.metricSamples.add(valid, 0, 0);
                    tally.spans.add(valid, 0, 0);
                    device.metricValues += record.get(MetricSample.VALUE_COUNT);
                    tally.payload += record.get(MetricSample.VALUE_COUNT);
                }
                default -> {}
            }
        }
    }

    private Tally tally(Content content) {
        return tallies.computeIfAbsent(content, _ -> new Tally());
    }

    private Device device(long ordinal) {
        return devices.computeIfAbsent(ordinal, 0, () -> new Device(ordinal));
    }

    private Columns<Boolean> totals() {
        Columns<Boolean> totals = Health.columns(bundle);
        StringBuilder chunks = new StringBuilder();
        for (Content content : Content.values()) {
            if (!content.hasRecords()) continue;
            long count = bundle.chunks(content).count();
            String singular = content.singular();
            chunks.append(' ').append(content.label()).append('=').append(count);
            totals.put(singular + "_chunks", count)
                    .put(singular + "_records", tally(content).records)
                    .put(singular + "_data_bytes", tally(content).payload)
                    .put(
                            "invalid_" + singular + "_records",
                            tally(content).spans.invalid());
        }
        return totals.put("_chunks", Name.of(chunks.toString()))
                .put(
                        "total_host_execution_duration_ns",
                        tally(Content.HOST_EXECUTION_EVENTS).spans.total())
                .put(
                        "total_command_region_duration_ns",
                        tally(Content.COMMAND_REGION_EVENTS).spans.total())
                .put("device_metric_values", tally(Content.DEVICE_METRIC_SAMPLES).payload);
    }

    private static Columns<Boolean> columns(Device device, ClockSamples samples) {
        Clock clock = samples.clock();
        Timing timing = device.dispatches;
        return Columns.single()
                .put("physical_device_ordinal", device.ordinal)
                .put("device_records", device.records)
                .put("queue_records", device.queueRecords)
                .put("queues", device.queues)
                .put("clock_samples", samples.count())
                .put("invalid_clock_alignment_samples", samples.unaligned())
                .put("clock_fit_available", clock.isFitted())
                .putDecimal("ns_per_tick", clock.nanosPerTick(), 9)
                .putDecimal("tick_frequency_hz", clock.ticksPerSecond())
                .put("_device_delta_ticks", clock.tickSpan())
                .put("_host_delta_ns", clock.nanoSpan())
                .putSigned("min_clock_uncertainty_ns", samples.leastUncertainty())
                .putSigned("max_clock_uncertainty_ns", samples.mostUncertainty())
                .put("dispatches", timing.count())
                .put("valid_dispatches", timing.valid())
                .put("invalid_dispatches", timing.invalid())
                .put("min_dispatch_ticks", timing.min())
                .putDecimal("avg_dispatch_ticks", timing.average())
                .put("max_dispatch_ticks", timing.max())
                .put("total_dispatch_ticks", timing.total())
                .put("earliest_dispatch_start_tick", timing.firstStart())
                .put("latest_dispatch_end_tick", timing.lastEnd())
                .put(
                        "dispatch_ticks_covered_by_clock_samples",
                        timing.valid() != 0 && samples.covers(timing.firstStart(), timing.lastEnd()))
                .put("dispatch_time_available", timing.hasNanos(clock))
                .put("min_dispatch_ns", timing.nanos(clock, timing.min()))
                .putDecimal("avg_dispatch_ns", timing.average() * timing.nanosPerTick(clock))
                .put("max_dispatch_ns", timing.nanos(clock, timing.max()))
                .put("total_dispatch_ns", timing.nanos(clock, timing.total()))
                .put("device_metric_samples", device.metricSamples.count())
                .put("device_metric_values", device.metricValues)
                .put("invalid_device_metric_samples", device.metricSamples.invalid());
    }
}
