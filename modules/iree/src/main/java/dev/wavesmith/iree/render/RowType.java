package dev.wavesmith.iree.render;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The kinds of exported rows that the renderer uses, by their {@code record_type}. */
enum RowType {
    SCHEMA,
    DEVICE,
    QUEUE,
    EXECUTABLE_FUNCTION,
    COMMAND_BUFFER,
    COMMAND_OPERATION,
    CLOCK_CORRELATION,
    DISPATCH_EVENT,
    QUEUE_EVENT,
    QUEUE_DEVICE_EVENT,
    HOST_EXECUTION_EVENT,
    MEMORY_EVENT,
    EVENT_RELATIONSHIP,
    COUNTER_SET,
    COUNTER,
    COUNTER_SAMPLE,
    DEVICE_METRIC_SOURCE,
    DEVICE_METRIC_DESCRIPTOR,
    DEVICE_METRIC_SAMPLE,
    DIAGNOSTIC,
    OTHER,
    BLANK_LINE;

    private static final Map<String, RowType> BY_NAME = new HashMap<>();

    static {
        for (RowType type : EnumSet.range(SCHEMA, DIAGNOSTIC))
            BY_NAME.put(type.name().toLowerCase(Locale.ROOT), type);
    }

    static RowType named(String name) {
        return BY_NAME.getOrDefault(name, OTHER);
    }
}
