package dev.wavesmith.iree.render;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.LongList;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.render.Mark.Kind;
import dev.wavesmith.iree.render.Tracks.CounterScope;
import dev.wavesmith.iree.render.Tracks.Family;
import dev.wavesmith.iree.render.Tracks.OfQueue;
import dev.wavesmith.iree.render.Tracks.QueueGroup;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.perfetto.Lanes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides when, and on which track, each exported event is drawn. */
final class Timeline {
    private static final int PARTIAL_SAMPLE = 1 << 1;

    private record Interval(long start, long end) {}

    /** A slice that has no lane yet. */
    private record Pending(Family family, QueueGroup queue, long start, long end, int line)
            implements Comparable<Pending> {
        @Override
        public int compareTo(Pending other) {
            if (family != other.family) return family.compareTo(other.family);
            if (queue.device() != other.queue.device()) return Long.compare(queue.device(), other.queue.device());
            if (queue.ordinal() != other.queue.ordinal()) return Long.compare(queue.ordinal(), other.queue.ordinal());
            return start != other.start ? Long.compare(start, other.start) : Long.compare(end, other.end);
        }
    }

    private record Allocation(long time, QueueGroup queue, long length, boolean frees) {}

    final Tracks tracks = new Tracks();
    /** In the order of the trace. */
    final List<Mark> marks = new ArrayList<>();

    private final Definitions definitions;
    private final long[] tallies = new long[Tally.values().length];
    private final List<Pending> slices = new ArrayList<>();
    private final List<Allocation> allocations = new ArrayList<>();
    private final Groups<Long> counterTracks = new Groups<>();

    Timeline(ExportFile file, Definitions definitions) {
        this.definitions = definitions;
        file.forEach(EnumSet.of(RowType.DEVICE, RowType.QUEUE), this::add);
        Set<RowType> events = EnumSet.range(RowType.CLOCK_CORRELATION, RowType.MEMORY_EVENT);
        events.addAll(List.of(RowType.COUNTER_SAMPLE, RowType.DEVICE_METRIC_SAMPLE, RowType.DIAGNOSTIC));
        file.forEach(events, this::add);
        placeSlices();
        sumAllocations();
        marks.sort(null);
        count(Tally.RECORDS, file.rows());
        count(Tally.RELATIONSHIP_FLOWS, definitions.flowCount());
    }

    @SuppressWarnings("EnumOrdinal")
    long tally(Tally tally) {
        return tallies[tally.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    private void count(Tally tally, long more) {
        tallies[tally.ordinal()] += more;
    }

    private void add(Mark mark, Tally... counted) {
        marks.add(mark);
        for (Tally tally : counted) count(tally, 1);
    }

    private void add(RowType type, JsonRow row) {
        switch (type) {
            case DEVICE -> {
                boolean named = row.flag("physical_device_uuid_present", false);
                tracks.device(Definitions.device(row), named ? " " + row.text("physical_device_uuid", "") : "");
            }
            case QUEUE -> tracks.queue(row);
            case DISPATCH_EVENT ->
                addSlice(Family.DISPATCH, row, onDevice(row), Tally.DISPATCH_SLICES, Tally.SKIPPED_DISPATCHES);
            case QUEUE_DEVICE_EVENT ->
                addSlice(
                        Family.DEVICE,
                        row,
                        onDevice(row),
                        Tally.QUEUE_DEVICE_SLICES,
                        Tally.SKIPPED_QUEUE_DEVICE_EVENTS);
            case HOST_EXECUTION_EVENT -> addHostEvent(row);
            case QUEUE_EVENT -> addQueueEvent(row);
            case MEMORY_EVENT -> addMemoryEvent(row);
            case CLOCK_CORRELATION -> addClockSample(row);
            case COUNTER_SAMPLE -> addCounterSample(row);
            case DEVICE_METRIC_SAMPLE -> addMetricSample(row);
            default ->
                add(new Mark(
                        0,
                        Kind.DIAGNOSTIC,
                        0,
                        row.number("source_record_index"),
                        0,
                        0,
                        tracks.diagnostics(),
                        row.line(),
                        0));
        }
    }

    /** An interval of no length is drawn one nanosecond long; one that runs backwards is not drawn. */
    private static @Nullable Interval interval(long start, long end) {
        boolean known = start != Clock.NO_TIME && end != Clock.NO_TIME && start != Long.MAX_VALUE;
        return known && end >= start ? new Interval(start, Math.max(end, start + 1)) : null;
    }

    private @Nullable Interval onDevice(JsonRow row) {
        if (!row.flag("valid", true) || !row.has("start_tick") || !row.has("end_tick")) return null;
        DeviceTime time = definitions.deviceTime(row);
        if (time != null)
            return interval(time.hostTime(row.number("start_tick")), time.hostTime(row.number("end_tick")));
        if (!row.flag("derived_time_available", false)) return null;
        return interval(row.number("start_driver_host_cpu_time_ns"), row.number("end_driver_host_cpu_time_ns"));
    }

    private void addSlice(Family family, JsonRow row, @Nullable Interval interval, Tally drawn, Tally skipped) {
        count(interval == null ? skipped : drawn, 1);
        if (interval != null)
            slices.add(new Pending(family, tracks.queue(row), interval.start(), interval.end(), row.line()));
    }

    private void addHostEvent(JsonRow row) {
        boolean timed = row.has("start_host_time_ns") && row.has("end_host_time_ns");
        Interval interval = timed ? interval(row.number("start_host_time_ns"), row.number("end_host_time_ns")) : null;
        addSlice(Family.HOST, row, interval, Tally.HOST_EXECUTION_SLICES, Tally.SKIPPED_HOST_EXECUTION_EVENTS);
        int command = definitions.commandLine(row);
        if (interval == null || command < 0) return;
        QueueGroup queue = tracks.queue(row);
        add(
                new Mark(
                        interval.start(),
                        Kind.COMMAND,
                        queue.device(),
                        queue.ordinal() + 1,
                        row.number("command_buffer_id"),
                        row.number("command_index"),
                        queue.track(OfQueue.COMMANDS),
                        row.line(),
                        command),
                Tally.COMMAND_OPERATION_INSTANTS);
    }

    private void addQueueEvent(JsonRow row) {
        if (!row.has("host_time_ns")) return;
        QueueGroup queue = tracks.queue(row);
        long track = queue.track(OfQueue.SUBMISSIONS);
        long submitted = row.number("host_time_ns");
        long ready = row.number("ready_host_time_ns");
        add(Mark.onQueue(submitted, Kind.SUBMITTED, queue, track, row.line(), 0), Tally.QUEUE_INSTANTS);
        if (ready > 0 && ready != submitted) {
            add(Mark.onQueue(ready, Kind.READY, queue, track, row.line(), 0), Tally.QUEUE_INSTANTS);
        }
    }

    private void addMemoryEvent(JsonRow row) {
        if (!row.has("host_time_ns")) return;
        QueueGroup queue = tracks.queue(row);
        long time = row.number("host_time_ns");
        add(Mark.onQueue(time, Kind.MEMORY, queue, queue.track(OfQueue.MEMORY), row.line(), 0), Tally.MEMORY_INSTANTS);
        String type = row.text("event_type", "");
        boolean frees = type.equals("queue_dealloca");
        if (frees || type.equals("queue_alloca"))
            allocations.add(new Allocation(time, queue, row.number("length"), frees));
    }

    private void addClockSample(JsonRow row) {
        long time = DeviceTime.midpoint(row);
        if (time == Clock.NO_TIME) return;
        long device = Definitions.device(row);
        add(new Mark(time, Kind.CLOCK, device, 0, 0, 0, tracks.device(device), row.line(), 0), Tally.CLOCK_INSTANTS);
    }

    private void addCounterSample(JsonRow row) {
        CounterScope scope =
                row.text("scope", "").equals("device_time_range") ? CounterScope.RANGE : CounterScope.DISPATCH;
        long id = row.number("counter_set_id");
        JsonRow set = definitions.counterSets.get(0, id);
        int values = row.numbers("values").length;
        Interval interval = row.flag("device_tick_range_valid", true) ? onDevice(row) : null;
        int before = marks.size();
        if (interval != null
                && set != null
                && (!set.has("sample_value_count") || set.number("sample_value_count") == values)) {
            addCounterValues(row, scope, set, DeviceTime.midpoint(interval.start(), interval.end()), values);
        }
        if (marks.size() == before) count(scope.skippedSamples, 1);
    }

    private void addCounterValues(JsonRow row, CounterScope scope, JsonRow set, long time, int values) {
        long id = row.number("counter_set_id");
        long device = Definitions.device(row);
        List<JsonRow> counters = definitions.counters(id);
        for (int i = 0; i < counters.size(); i++) {
            JsonRow counter = counters.get(i);
            long first = counter.number("sample_value_offset");
            long count = counter.number("sample_value_count");
            if (first < 0 || count <= 0 || values - first < count) {
                count(scope.skippedValues, 1);
                continue;
            }
            long track = counterTracks.computeIfAbsent(
                    i, id, device, scope.rank, () -> tracks.counter(scope, device, set, counter));
            long ordinal = counter.number("counter_ordinal");
            Mark mark = new Mark(time, scope.kind, device, id, ordinal, row.number("sample_id"), track, row.line(), i);
            add(mark, Tally.COUNTER_SAMPLES, scope.values);
        }
    }

    private void addMetricSample(JsonRow row) {
        long time = DeviceTime.midpoint(row);
        if (time == Clock.NO_TIME) {
            count(Tally.SKIPPED_DEVICE_METRIC_SAMPLES, 1);
            return;
        }
        long device = Definitions.device(row);
        long source = row.number("source_id");
        long group = tracks.metrics(device);
        if ((row.number("flags") & PARTIAL_SAMPLE) != 0) {
            add(
                    new Mark(time, Kind.PARTIAL_METRICS, device, source, 0, 0, group, row.line(), 0),
                    Tally.DEVICE_METRIC_PARTIAL_SAMPLES);
        }
        List<JsonRow> values = row.objects("values");
        for (int i = 0; i < values.size(); i++) {
            JsonRow value = values.get(i);
            if (!value.has("value")) {
                count(Tally.SKIPPED_DEVICE_METRIC_SAMPLES, 1);
                continue;
            }
            long metric = value.number("metric_id");
            long track = tracks.metric(device, source, metric, definitions.metric(row, value));
            Mark mark = new Mark(time, Kind.METRIC, device, source, metric, 0, track, row.line(), i);
            add(mark, Tally.COUNTER_SAMPLES, Tally.DEVICE_METRIC_COUNTER_VALUES);
        }
    }

    private void placeSlices() {
        slices.sort(null);
        Lanes lanes = new Lanes();
        LongList laneTracks = new LongList();
        Pending previous = null;
        for (Pending slice : slices) {
            if (previous != null
                    && (previous.family() != slice.family()
                            || previous.queue().id() != slice.queue().id())) {
                lanes = new Lanes();
                laneTracks = new LongList();
            }
            int lane = lanes.place(slice.start(), slice.end());
            if (lane == laneTracks.size()) laneTracks.add(tracks.lane(slice.queue(), slice.family(), lane));
            add(Mark.onQueue(
                    slice.start(), slice.family().begin, slice.queue(), laneTracks.get(lane), slice.line(), 0));
            add(Mark.onQueue(slice.end(), slice.family().end, slice.queue(), laneTracks.get(lane), slice.line(), 0));
            previous = slice;
        }
        slices.clear();
    }

    private void sumAllocations() {
        allocations.sort(Comparator.comparingLong(Allocation::time));
        Map<Long, Long> held = new HashMap<>();
        for (Allocation event : allocations) {
            long before = held.getOrDefault(event.queue().id(), 0L);
            long after = event.frees() ? before - Unsigned.min(before, event.length()) : before + event.length();
            held.put(event.queue().id(), after);
            long track = event.queue().track(OfQueue.ALLOCATED);
            add(Mark.onQueue(event.time(), Kind.ALLOCATED, event.queue(), track, 0, after), Tally.COUNTER_SAMPLES);
        }
    }
}
