package dev.wavesmith.iree.report;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Decimals;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.CounterSample;
import dev.wavesmith.ireeprof.Events.MetricSample;
import dev.wavesmith.ireeprof.Events.TraceRecord;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Metadata.ClockRecord;
import dev.wavesmith.ireeprof.Metadata.DeviceRecord;
import dev.wavesmith.ireeprof.Metadata.MetricRecord;
import dev.wavesmith.ireeprof.Name;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The rows of the {@code ireeperf-jsonl} format, one for each kind of record. */
final class ExportRows {
    private static final String DEVICE_TICKS =
            " device_tick_domain='device_tick' start_tick end_tick duration_ticks valid ";
    private static final String DERIVED_TIME = """
            derived_time_available derived_time_domain='driver_host_cpu_timestamp_ns'
            derived_time_basis='first_last_clock_correlation' clock_fit_first_sample_id clock_fit_last_sample_id
            start_driver_host_cpu_time_ns end_driver_host_cpu_time_ns duration_time_domain='device_tick_duration_ns'
            duration_ns
            """;
    private static final String HOST_SPAN = Event.HOST_TIME + "start_host_time_ns end_host_time_ns duration_ns valid ";
    private static final String BRACKET =
            Event.HOST_TIME + "host_time_begin_ns host_time_end_ns host_time_uncertainty_ns ";

    private ExportRows() {}

    /** A row with the members that all rows start with. */
    static Row<Event> row(Columns<Event> columns, String type, String members) {
        return Row.json(
                columns.count("source_record_index", e -> e.record.frame()),
                "schema_version=#" + Export.SCHEMA_VERSION + " record_type='" + type + "' source_record_index "
                        + members);
    }

    /** The row for the records of {@code content}, or null if the format has none. */
    static @Nullable Row<Event> of(Content content) {
        String members = members(content);
        return members == null ? null : row(columns(content), content.singular(), members);
    }

    private static @Nullable String members(Content content) {
        return switch (content) {
            case DEVICES -> """
                physical_device_ordinal flags queue_count physical_device_uuid_present physical_device_uuid
                ?timestamp_frequency_hz timestamp_frequency_hz /
                """;
            case QUEUES -> Event.QUEUE;
            case EXECUTABLES -> RecordColumns.EXECUTABLE;
            case EXECUTABLE_FUNCTIONS -> "executable_id function_ordinal flags name" + RecordColumns.FUNCTION_SHAPE;
            case COMMAND_BUFFERS ->
                "command_buffer_id flags physical_device_ordinal mode command_categories queue_affinity";
            case COMMAND_OPERATIONS ->
                "command_buffer_id command_index op key" + RecordColumns.COMMAND_BLOCK + RecordColumns.COMMAND_OPERANDS;
            case CLOCK_CORRELATIONS -> """
                sample_id flags physical_device_ordinal device_tick_domain='device_tick' device_tick
                host_cpu_timestamp_domain='driver_host_cpu_timestamp_ns' host_cpu_timestamp_ns
                host_system_timestamp_domain='driver_host_system_timestamp' host_system_timestamp
                host_system_frequency_hz
                """ + BRACKET;
            case DISPATCH_EVENTS ->
                Event.QUEUE + "event_id" + Event.COMMAND + "key flags workgroup_count workgroup_size" + DEVICE_TICKS
                        + DERIVED_TIME;
            case QUEUE_EVENTS -> "event_id op type_value=op_value flags" + RecordColumns.QUEUE_EVENT;
            case QUEUE_DEVICE_EVENTS -> Event.QUEUE + """
                event_id submission_id command_buffer_id allocation_id op type_value=op_value flags payload_length
                operation_count
                """ + DEVICE_TICKS + DERIVED_TIME;
            case HOST_EXECUTION_EVENTS ->
                Event.QUEUE + "event_id" + Event.COMMAND
                        + "allocation_id op key type_value=op_value flags status_code workgroup_count workgroup_size"
                        + HOST_SPAN + "payload_length tile_count tile_duration_sum_ns operation_count";
            case COMMAND_REGION_EVENTS -> Event.QUEUE + """
                event_id submission_id command_buffer_id block_sequence region_epoch region_index next_region_index flags
                """ + HOST_SPAN + """
                region_dispatch_count region_tile_count region_width_bucket region_lookahead_width_bucket
                next_region_tile_count next_region_width_bucket next_region_lookahead_width_bucket worker_count
                old_wake_budget new_wake_budget wake_delta useful_drain_count no_work_drain_count
                first_useful_drain_start_host_time_ns last_useful_drain_end_host_time_ns
                tail_no_work{
                  count=tail_count
                  remaining_tiles{ min=tail_min_tiles max=tail_max_tiles bucket_counts=tail_bucket_counts }
                  first_start_host_time_ns=tail_first_start_host_time_ns last_end_host_time_ns=tail_last_end_host_time_ns
                  time_sums{ start_offset_ns=tail_start_offset_ns drain_duration_ns=tail_drain_duration_ns }
                }
                retention_keep_active_count retention_publish_keep_active_count retention_keep_warm_count
                """;
            case MEMORY_EVENTS -> RecordColumns.MEMORY_EVENT;
            case EVENT_RELATIONSHIPS ->
                "relationship_id kind kind_value source_type source_type_value target_type target_type_value"
                        + Event.QUEUE + "source_id source_secondary_id target_id target_secondary_id";
            case COUNTER_SETS -> RecordColumns.COUNTER_SET;
            case COUNTERS -> RecordColumns.COUNTER_IDS + "unit=unit_value" + RecordColumns.COUNTER_TEXTS;
            case COUNTER_SAMPLES ->
                "sample_id counter_set_id scope scope_value dispatch_event_id" + Event.COMMAND + Event.QUEUE
                        + RecordColumns.SAMPLE_TICKS + DERIVED_TIME + "values";
            case DEVICE_METRIC_SOURCES -> """
                source_id physical_device_ordinal device_class device_class_value flags source_kind source_revision
                metric_count name
                """;
            case DEVICE_METRIC_DESCRIPTORS -> """
                source_id metric_id builtin producer_specific flags unit unit_value value_kind value_kind_value semantic
                semantic_value plot_hint plot_hint_value name description
                """;
            case DEVICE_METRIC_SAMPLES ->
                "sample_id source_id flags physical_device_ordinal" + BRACKET
                        + "source_timestamp_present source_timestamp source_timestamp_frequency_hz values";
            case EXECUTABLE_TRACES ->
                "trace_id format format_value flags shader_engine dispatch_event_id" + Event.COMMAND + Event.QUEUE
                        + "record_length=#" + TraceRecord.LAYOUT.size() + " data_length";
            default -> null;
        };
    }

    private static Columns<Event> columns(Content content) {
        Columns<Event> columns = Event.columns(content);
        return switch (content) {
            case EXECUTABLES -> RecordColumns.executable();
            case EXECUTABLE_FUNCTIONS -> RecordColumns.function();
            case DEVICES ->
                columns.text("physical_device_uuid", e -> uuid(e.record))
                        .count("timestamp_frequency_hz", e -> DeviceRecord.tickRate(e.record));
            case CLOCK_CORRELATIONS -> withUncertainty(columns, ClockRecord.BEGIN, ClockRecord.END);
            case DISPATCH_EVENTS, QUEUE_DEVICE_EVENTS -> withDerivedTime(columns);
            case COUNTER_SAMPLES ->
                withDerivedTime(columns)
                        .written(
                                "values",
                                (e, out) -> RecordColumns.appendValues(
                                        out, e.record, 0, e.record.get(CounterSample.VALUE_COUNT)));
            case DEVICE_METRIC_DESCRIPTORS -> columns.flag("builtin", e -> e.record.get(MetricRecord.METRIC) > 0);
            case DEVICE_METRIC_SAMPLES ->
                withUncertainty(columns, MetricSample.BEGIN, MetricSample.END)
                        .written("values", MetricValue::appendAll);
            default -> columns;
        };
    }

    private static Columns<Event> withDerivedTime(Columns<Event> columns) {
        return columns.flag("derived_time_available", e -> e.derived.available)
                .count("clock_fit_first_sample_id", e -> e.derived.firstSample)
                .count("clock_fit_last_sample_id", e -> e.derived.lastSample)
                .signed("start_driver_host_cpu_time_ns", e -> e.derived.start)
                .signed("end_driver_host_cpu_time_ns", e -> e.derived.end)
                .signed("duration_ns", e -> e.derived.duration);
    }

    private static Columns<Event> withUncertainty(Columns<Event> columns, Field begin, Field end) {
        return columns.signed(
                "host_time_uncertainty_ns",
                e -> e.record.get(end) >= e.record.get(begin) ? e.record.get(end) - e.record.get(begin) : 0);
    }

    private static @Nullable Name uuid(Entry device) {
        if (!device.is(DeviceRecord.HAS_UUID)) return null;
        HexFormat hex = HexFormat.of();
        return Name.of(hex.toHexDigits(Long.reverseBytes(device.get(DeviceRecord.UUID.element(0))))
                + hex.toHexDigits(Long.reverseBytes(device.get(DeviceRecord.UUID.element(1)))));
    }

    /** One value of a sample of device metrics. */
    private record MetricValue(Entry descriptor, long bits, long flags) {
        private static final Row<MetricValue> ROW = Row.json(
                new Columns<MetricValue>()
                        .stored(MetricRecord.LAYOUT, MetricValue::descriptor)
                        .count("flags", MetricValue::flags)
                        .written("value", MetricValue::appendValue)
                        .count("value_bits", MetricValue::bits),
                "metric_id name unit value_kind semantic plot_hint flags value value_bits");

        static void appendAll(Event sample, TextBuffer out) {
            Entry record = sample.record;
            out.append('[');
            for (int i = 0; i < record.get(MetricSample.VALUE_COUNT); i++) {
                if (i > 0) out.append(',');
                Entry descriptor = sample.catalog.metric(record, i);
                ROW.appendJson(
                        new MetricValue(descriptor, MetricSample.bits(record, i), MetricSample.flags(record, i)), out);
            }
            out.append(']');
        }

        void appendValue(TextBuffer out) {
            double real = Double.longBitsToDouble(bits);
            switch ((int) descriptor.get(MetricRecord.VALUE_KIND)) {
                case MetricRecord.SIGNED -> out.append(bits);
                case MetricRecord.UNSIGNED -> out.appendUnsigned(bits);
                case MetricRecord.DOUBLE -> out.append(Double.isFinite(real) ? Decimals.general(real) : "null");
                default -> out.append("null");
            }
        }
    }
}
