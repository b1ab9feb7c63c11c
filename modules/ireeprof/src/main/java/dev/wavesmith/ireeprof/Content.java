package dev.wavesmith.ireeprof;

import dev.wavesmith.ireeprof.Events.CounterSample;
import dev.wavesmith.ireeprof.Events.DispatchEvent;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.Events.MetricSample;
import dev.wavesmith.ireeprof.Events.QueueDeviceEvent;
import dev.wavesmith.ireeprof.Events.QueueEvent;
import dev.wavesmith.ireeprof.Events.RegionEvent;
import dev.wavesmith.ireeprof.Events.Relationship;
import dev.wavesmith.ireeprof.Events.TraceRecord;
import dev.wavesmith.ireeprof.Metadata.ClockRecord;
import dev.wavesmith.ireeprof.Metadata.CodeObjectRecord;
import dev.wavesmith.ireeprof.Metadata.CommandBufferRecord;
import dev.wavesmith.ireeprof.Metadata.CommandRecord;
import dev.wavesmith.ireeprof.Metadata.CounterRecord;
import dev.wavesmith.ireeprof.Metadata.CounterSetRecord;
import dev.wavesmith.ireeprof.Metadata.DeviceRecord;
import dev.wavesmith.ireeprof.Metadata.ExecutableRecord;
import dev.wavesmith.ireeprof.Metadata.FunctionRecord;
import dev.wavesmith.ireeprof.Metadata.LoadRecord;
import dev.wavesmith.ireeprof.Metadata.MetricRecord;
import dev.wavesmith.ireeprof.Metadata.MetricSourceRecord;
import dev.wavesmith.ireeprof.Metadata.QueueRecord;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What a frame holds. A chunk's content type is {@link #TYPE_PREFIX} and the constant's name, in lower case. */
public enum Content {
    DEVICES(DeviceRecord.LAYOUT),
    QUEUES(QueueRecord.LAYOUT),
    EXECUTABLES(ExecutableRecord.LAYOUT),
    EXECUTABLE_CODE_OBJECTS(CodeObjectRecord.LAYOUT),
    EXECUTABLE_CODE_OBJECT_LOADS(LoadRecord.LAYOUT),
    EXECUTABLE_FUNCTIONS(FunctionRecord.LAYOUT),
    COMMAND_BUFFERS(CommandBufferRecord.LAYOUT),
    COMMAND_OPERATIONS(CommandRecord.LAYOUT),
    CLOCK_CORRELATIONS(ClockRecord.LAYOUT),
    DISPATCH_EVENTS(DispatchEvent.LAYOUT),
    QUEUE_EVENTS(QueueEvent.LAYOUT),
    QUEUE_DEVICE_EVENTS(QueueDeviceEvent.LAYOUT),
    HOST_EXECUTION_EVENTS(HostEvent.LAYOUT),
    COMMAND_REGION_EVENTS(RegionEvent.LAYOUT),
    MEMORY_EVENTS(MemoryEvent.LAYOUT),
    EVENT_RELATIONSHIPS(Relationship.LAYOUT),
    COUNTER_SETS(CounterSetRecord.LAYOUT),
    COUNTERS(CounterRecord.LAYOUT),
    COUNTER_SAMPLES(CounterSample.LAYOUT),
    DEVICE_METRIC_SOURCES(MetricSourceRecord.LAYOUT),
    DEVICE_METRIC_DESCRIPTORS(MetricRecord.LAYOUT),
    DEVICE_METRIC_SAMPLES(MetricSample.LAYOUT),
    EXECUTABLE_TRACES(TraceRecord.LAYOUT),
    UNKNOWN_CHUNK(Frame.LAYOUT),
    SESSION_BEGIN(Frame.LAYOUT),
    SESSION_END(Frame.LAYOUT),
    UNKNOWN_FRAME(Frame.LAYOUT);

    static final String TYPE_PREFIX = "application/vnd.iree.hal.profile.";

    private static final Content[] ALL = values();
    private static final Map<String, Content> BY_TYPE = new HashMap<>();

    static {
        for (Content content : ALL) {
            if (content.hasRecords()) BY_TYPE.put(content.type(), content);
        }
        // The name in builds from 21 April to 19 May 2026, under the same format version.
        BY_TYPE.put(TYPE_PREFIX + "executable-exports", EXECUTABLE_FUNCTIONS);
    }

    @SuppressWarnings("ImmutableEnumChecker") // A layout does not change once its declaration has run.
    private final Layout layout;

    Content(Layout layout) {
        this.layout = layout;
    }

    static Content ofType(String type) {
        return BY_TYPE.getOrDefault(type, UNKNOWN_CHUNK);
    }

    static Content ofIndex(int index) {
        return ALL[index];
    }

    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }

    /** The layout of the records, or of the frame if there are none. */
    public Layout layout() {
        return layout;
    }

    public boolean hasRecords() {
        return layout != Frame.LAYOUT;
    }

    /** A name such as {@code dispatch_events}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The name of one record, such as {@code dispatch_event}. */
    public String singular() {
        return label().substring(0, name().length() - 1);
    }

    String type() {
        return TYPE_PREFIX + label().replace('_', '-');
    }
}
