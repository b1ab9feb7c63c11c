package dev.wavesmith.ireeprof;

import dev.wavesmith.base.KeyTable;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Events.CounterSample;
import dev.wavesmith.ireeprof.Events.DispatchEvent;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Events.QueueDeviceEvent;
import dev.wavesmith.ireeprof.Events.QueueEvent;
import dev.wavesmith.ireeprof.Events.RegionEvent;
import org.jspecify.annotations.Nullable;

/**
 * One view of all events that have a start and an end: in device ticks if {@link #onDevice}, else in the host's
 * nanoseconds. It is a record so that the JIT compiler can fold a constant's fields into the code that reads them.
 */
public record Span(
        Field start,
        Field end,
        Field device,
        Field queue,
        Field stream,
        Field submission,
        Field commandBuffer,
        @Nullable Field id,
        @Nullable Field operation,
        @Nullable Field executable,
        @Nullable Field function,
        @Nullable Field present) {
    public static final Span DISPATCH = of(DispatchEvent.LAYOUT, DispatchEvent.START, DispatchEvent.END);
    public static final Span HOST = of(HostEvent.LAYOUT, HostEvent.START, HostEvent.END);
    /** From a queue operation's submission until its waits were met. */
    public static final Span QUEUE = of(QueueEvent.LAYOUT, QueueEvent.SUBMITTED, QueueEvent.READY);

    public static final Span QUEUE_DEVICE = of(QueueDeviceEvent.LAYOUT, QueueDeviceEvent.START, QueueDeviceEvent.END);
    public static final Span REGION = of(RegionEvent.LAYOUT, RegionEvent.START, RegionEvent.END);
    public static final Span COUNTER = of(CounterSample.LAYOUT, CounterSample.START, CounterSample.END);

    private static Span of(Layout layout, Field start, Field end) {
        return new Span(
                start,
                end,
                layout.field("physical_device_ordinal").orElseThrow(),
                layout.field("queue_ordinal").orElseThrow(),
                layout.field("stream_id").orElseThrow(),
                layout.field("submission_id").orElseThrow(),
                layout.field("command_buffer_id").orElseThrow(),
                layout.field("event_id").orElse(null),
                layout.field("op").orElse(null),
                layout.field("executable_id").orElse(null),
                layout.field("function_ordinal").orElse(null),
                layout.field("device_tick_range_present").orElse(null));
    }

    /** The view of {@code content}'s records, if they are spans. */
    public static @Nullable Span of(Content content) {
        return switch (content) {
            case DISPATCH_EVENTS -> DISPATCH;
            case HOST_EXECUTION_EVENTS -> HOST;
            case QUEUE_EVENTS -> QUEUE;
            case QUEUE_DEVICE_EVENTS -> QUEUE_DEVICE;
            case COMMAND_REGION_EVENTS -> REGION;
            case COUNTER_SAMPLES -> COUNTER;
            default -> null;
        };
    }

    public boolean onDevice() {
        return start.type() == Field.Type.UNSIGNED;
    }

    /** Whether both times were recorded, and in the right order. */
    public boolean isValid(Entry event) {
        if (present != null && !event.is(present)) return false;
        return isValid(onDevice(), start(event), end(event));
    }

    public static boolean isValid(boolean onDevice, long start, long end) {
        return onDevice ? start != 0 && !Unsigned.isLess(end, start) : start >= 0 && end >= start;
    }

    /** The duration, or 0 if the event is not valid. */
    public long duration(Entry event) {
        return isValid(event) ? end(event) - start(event) : 0;
    }

    public long start(Entry event) {
        return event.get(start);
    }

    public long end(Entry event) {
        return event.get(end);
    }

    public long device(Entry event) {
        return event.get(device);
    }

    /** The ordinals of the device and the queue, as a {@link KeyTable#pair}. */
    public long deviceAndQueue(Entry event) {
        return KeyTable.pair(event.get(device), event.get(queue));
    }

    public long stream(Entry event) {
        return event.get(stream);
    }

    public long submission(Entry event) {
        return event.get(submission);
    }

    public long commandBuffer(Entry event) {
        return event.get(commandBuffer);
    }

    public long id(Entry event) {
        return id == null ? 0 : event.get(id);
    }

    /** A code of {@link QueueOperation}. Events that have none belong to a dispatch. */
    public long operation(Entry event) {
        return operation == null ? QueueOperation.DISPATCH.code() : event.get(operation);
    }

    public long executable(Entry event) {
        return executable == null ? 0 : event.get(executable);
    }

    public long function(Entry event) {
        return function == null ? Field.NONE : event.get(function);
    }

    public boolean hasFunction(Entry event) {
        return executable(event) != 0 && function(event) != Field.NONE;
    }
}
