package dev.wavesmith.iree.render;

import dev.wavesmith.base.Chains;
import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.perfetto.TraceWriter;
import dev.wavesmith.perfetto.Track;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows that events refer to, and the flows between events. Where an id is given twice, the last row counts. */
final class Definitions {
    private static final Set<String> SLICE_ENDPOINTS =
            Set.of("dispatch_event", "queue_device_event", "host_execution_event");

    /** What is known of a command buffer. */
    static final class CommandBuffer {
        @Nullable
        JsonRow row;

        long commands;
        long dispatches;
        int dispatchLine;
    }

    final Groups<CommandBuffer> commandBuffers = new Groups<>();
    final Groups<JsonRow> counterSets = new Groups<>();
    final Groups<JsonRow> metricSources = new Groups<>();

    private final ExportFile file;
    private final Groups<JsonRow> functions = new Groups<>();
    private final Groups<JsonRow> metrics = new Groups<>();
    private final Groups<DeviceTime> deviceTimes = new Groups<>();
    private final Groups<List<JsonRow>> counters = new Groups<>();
    private final KeyTable commandLines = new KeyTable(1);
    private final Map<String, Integer> endpointTypes = new HashMap<>();
    private final KeyTable endpoints = new KeyTable(0);
    private final Chains flows = new Chains();
    private long flowCount;

    Definitions(ExportFile file) {
        this.file = file;
        Set<RowType> types = EnumSet.of(
                RowType.DEVICE,
                RowType.EXECUTABLE_FUNCTION,
                RowType.COMMAND_BUFFER,
                RowType.COMMAND_OPERATION,
                RowType.CLOCK_CORRELATION,
                RowType.EVENT_RELATIONSHIP,
                RowType.COUNTER_SET,
                RowType.COUNTER,
                RowType.DEVICE_METRIC_SOURCE,
                RowType.DEVICE_METRIC_DESCRIPTOR);
        file.forEach(types, this::add);
        for (List<JsonRow> ofSet : counters.values()) {
            ofSet.sort(Comparator.comparingLong(counter -> counter.number("counter_ordinal")));
        }
    }

    static long device(JsonRow row) {
        return row.ordinal("physical_device_ordinal", 0);
    }

    /** The queue's ordinal, or -1 for an event of the whole device. */
    static long queue(JsonRow row) {
        return row.ordinal("queue_ordinal", -1);
    }

    long flowCount() {
        return flowCount;
    }

    /** A set's counters, by ordinal. */
    List<JsonRow> counters(long set) {
        return Objects.requireNonNullElse(counters.get(set, 0), List.of());
    }

    /** The function that a row names. */
    @Nullable
    JsonRow function(JsonRow row) {
        return functions.get(row.ordinal("function_ordinal", -1), row.number("executable_id"));
    }

    /** The descriptor of a value of a metric sample. The value itself repeats most of it. */
    JsonRow metric(JsonRow sample, JsonRow value) {
        return Objects.requireNonNullElse(metrics.get(value.number("metric_id"), sample.number("source_id")), value);
    }

    /** The time of an event's device, or null if its clock was never sampled. */
    @Nullable
    DeviceTime deviceTime(JsonRow event) {
        DeviceTime time = deviceTimes.get(device(event), 0);
        return time != null && time.isSampled() ? time : null;
    }

    /** The line of the command that an event ran, or -1. */
    int commandLine(JsonRow event) {
        int command = commandLines.find(event.ordinal("command_index", -1), event.number("command_buffer_id"), 0, 0);
        return command < 0 ? -1 : (int) commandLines.get(command, 0);
    }

    /** Puts the next event on the flows that start or end at one of its ids. */
    void addFlows(TraceWriter trace, JsonRow event, String endpointType, String idName) {
        Integer type = endpointTypes.get(endpointType);
        if (type == null) return;
        int endpoint = endpoints.find(event.number(idName), type, place(event), event.number("stream_id"));
        if (endpoint >= 0) flows.forEach(endpoint, trace::flow);
    }

    private static long place(JsonRow row) {
        return KeyTable.pair(device(row), queue(row) & Field.NONE);
    }

    private void add(RowType type, JsonRow row) {
        switch (type) {
            case DEVICE -> timeOf(row).setRate(row.number("timestamp_frequency_hz"));
            case CLOCK_CORRELATION -> timeOf(row).addSample(row);
            case EVENT_RELATIONSHIP -> addRelationship(row);
            case COMMAND_BUFFER, COMMAND_OPERATION -> addToCommandBuffer(type, row);
            case EXECUTABLE_FUNCTION ->
                put(functions, row.number("function_ordinal"), row.number("executable_id"), row);
            case COUNTER_SET -> put(counterSets, 0, row.number("counter_set_id"), row);
            case COUNTER ->
                counters.computeIfAbsent(row.number("counter_set_id"), 0, ArrayList::new)
                        .add(file.keep(row));
            case DEVICE_METRIC_SOURCE -> put(metricSources, 0, row.number("source_id"), row);
            default -> put(metrics, row.number("metric_id"), row.number("source_id"), row);
        }
    }

    private void put(Groups<JsonRow> rows, long ordinal, long id, JsonRow row) {
        if (id != 0) rows.put(ordinal, id, 0, 0, file.keep(row));
    }

    private DeviceTime timeOf(JsonRow row) {
        return deviceTimes.computeIfAbsent(row.number("physical_device_ordinal"), 0, DeviceTime::new);
    }

    private void addToCommandBuffer(RowType type, JsonRow row) {
        long id = row.number("command_buffer_id");
        if (id == 0) return;
        CommandBuffer buffer = commandBuffers.computeIfAbsent(id, 0, CommandBuffer::new);
        if (type == RowType.COMMAND_BUFFER) {
            buffer.row = file.keep(row);
            return;
        }
        buffer.commands++;
        if (row.text("op", "").equals("dispatch")) {
            buffer.dispatches++;
            buffer.dispatchLine = row.line();
        }
        long index = row.ordinal("command_index", -1);
        if (index >= 0) commandLines.set(commandLines.add(index, id, 0, 0), 0, row.line());
    }

    private void addRelationship(JsonRow row) {
        String sourceType = row.text("source_type", "");
        String targetType = row.text("target_type", "");
        long source = row.number("source_id");
        long target = row.number("target_id");
        if (sourceType.isEmpty() || source == 0 || target == 0 || !SLICE_ENDPOINTS.contains(targetType)) return;
        String where = "', " + device(row) + ", " + queue(row) + ", " + row.text("stream_id", "0") + ", ";
        // IREE's renderer hashes the text of two Python tuples.
        long flow = Track.idOf(
                "iree",
                "relationship-flow",
                row.text("relationship_id", "0"),
                row.text("kind", "None"),
                "('" + sourceType + where + Long.toUnsignedString(source) + ")",
                "('" + targetType + where + Long.toUnsignedString(target) + ")");
        flows.add(endpoint(targetType, target, row), flow);
        flows.add(endpoint(sourceType, source, row), flow);
        flowCount++;
    }

    private int endpoint(String type, long id, JsonRow row) {
        int code = endpointTypes.computeIfAbsent(type, _ -> endpointTypes.size());
        return endpoints.add(id, code, place(row), row.number("stream_id"));
    }
}
