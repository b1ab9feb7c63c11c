package dev.wavesmith.iree.render;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.perfetto.Track;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The tree of tracks: a group for each device, in it one for each queue, and groups of counters. */
final class Tracks {
    private static final int LAST = 999_999;
    private static final int DIAGNOSTICS_RANK = 100_000;
    private static final int METRICS_RANK = 9000;
    private static final int OTHER_METRICS_RANK = 10_000;

    private static final Map<String, Integer> METRIC_RANKS = Map.ofEntries(
            Map.entry("clock.compute.current", 100),
            Map.entry("clock.memory.current", 110),
            Map.entry("activity.compute", 200),
            Map.entry("activity.memory", 210),
            Map.entry("memory.local.used", 300),
            Map.entry("memory.local.total", 310),
            Map.entry("memory.traffic.read", 320),
            Map.entry("memory.traffic.write", 330),
            Map.entry("temperature.edge", 400),
            Map.entry("temperature.hotspot", 410),
            Map.entry("temperature.memory", 420),
            Map.entry("power.socket", 500),
            Map.entry("energy.socket", 510),
            Map.entry("throttle.status", 900),
            Map.entry("performance.tier", 910));

    /** The tracks that a queue always has. {@code key} is the word from which their ids are made. */
    enum OfQueue {
        SUBMISSIONS("queue-events", "host queue events", 0, Track.Kind.EVENTS),
        COMMANDS("command-operations", "command buffer operations", 100, Track.Kind.EVENTS),
        MEMORY("memory", "host memory events", 4000, Track.Kind.EVENTS),
        ALLOCATED("queue-allocation-bytes", "queue allocation bytes", 5000, Track.Kind.COUNTER);

        private final String key;
        private final String title;
        private final int rank;
        private final Track.Kind kind;

        OfQueue(String key, String title, int rank, Track.Kind kind) {
            this.key = key;
            this.title = title;
            this.rank = rank;
            this.kind = kind;
        }
    }

    /** The slices of a queue, which take as many lanes as overlap. They are laid out in this order. */
    enum Family {
        DISPATCH("dispatch", "dispatch", 2000, Mark.Kind.DISPATCH, Mark.Kind.DISPATCH_END),
        HOST("host-execution", "host execution", 3000, Mark.Kind.HOST, Mark.Kind.HOST_END),
        DEVICE("queue-device", "device queue ops", 1000, Mark.Kind.DEVICE, Mark.Kind.DEVICE_END);

        final Mark.Kind begin;
        final Mark.Kind end;
        private final String key;
        private final String title;
        private final int rank;

        Family(String key, String title, int rank, Mark.Kind begin, Mark.Kind end) {
            this.begin = begin;
            this.end = end;
            this.key = key;
            this.title = title;
            this.rank = rank;
        }
    }

    /** Whether a counter sample covers one dispatch or a range of time. */
    enum CounterScope {
        DISPATCH(
                "dispatch-scoped",
                8000,
                Mark.Kind.DISPATCH_COUNTER,
                Tally.DISPATCH_SCOPED_COUNTER_VALUES,
                Tally.SKIPPED_DISPATCH_SCOPED_COUNTER_VALUES,
                Tally.SKIPPED_DISPATCH_SCOPED_COUNTER_SAMPLES),
        RANGE(
                "range",
                8100,
                Mark.Kind.RANGE_COUNTER,
                Tally.RANGE_COUNTER_VALUES,
                Tally.SKIPPED_RANGE_COUNTER_VALUES,
                Tally.SKIPPED_RANGE_COUNTER_SAMPLES);

        final String key;
        final int rank;
        final Mark.Kind kind;
        final Tally values;
        final Tally skippedValues;
        final Tally skippedSamples;

        CounterScope(String key, int rank, Mark.Kind kind, Tally values, Tally skippedValues, Tally skippedSamples) {
            this.key = key;
            this.rank = rank;
            this.kind = kind;
            this.values = values;
            this.skippedValues = skippedValues;
            this.skippedSamples = skippedSamples;
        }
    }

    record QueueGroup(long device, long ordinal, long id, Map<OfQueue, Long> tracks) {
        long track(OfQueue which) {
            return Objects.requireNonNull(tracks.get(which));
        }
    }

    /** In the order in which they were first needed. */
    private final Map<String, Track> defined = new LinkedHashMap<>();

    private final Groups<QueueGroup> queues = new Groups<>();
    private final long root = define(0, "IREE HAL profile", 0, Track.Kind.GROUP, "root");
    private final long diagnostics = define(root, "diagnostics", DIAGNOSTICS_RANK, Track.Kind.EVENTS, "diagnostics");

    Collection<Track> all() {
        return defined.values();
    }

    long diagnostics() {
        return diagnostics;
    }

    long device(long device) {
        return device(device, "");
    }

    long device(long device, String suffix) {
        return define(root, "device[" + device + "]" + suffix, device, Track.Kind.GROUP, "device", device);
    }

    /** The queue of a row. The first row that needs it gives it its name. */
    QueueGroup queue(JsonRow row) {
        long device = Definitions.device(row);
        long ordinal = Definitions.queue(row);
        QueueGroup known = queues.get(ordinal, device);
        if (known != null) return known;
        String stream = row.has("stream_id") ? " stream=" + row.text("stream_id", "") : "";
        String name = ordinal < 0 ? "device-scope events" : "queue[" + ordinal + "]" + stream;
        long id =
                define(device(device), name, ordinal < 0 ? LAST : ordinal, Track.Kind.GROUP, "queue", device, ordinal);
        Map<OfQueue, Long> tracks = new EnumMap<>(OfQueue.class);
        for (OfQueue track : OfQueue.values()) {
            tracks.put(track, define(id, track.title, track.rank, track.kind, track.key, device, ordinal));
        }
        return queues.put(ordinal, device, 0, 0, new QueueGroup(device, ordinal, id, tracks));
    }

    long lane(QueueGroup queue, Family family, int lane) {
        String name = lane == 0 ? family.title : family.title + " lane " + lane;
        return define(
                queue.id(),
                name,
                (long) family.rank + lane,
                Track.Kind.EVENTS,
                family.key,
                queue.device(),
                queue.ordinal(),
                lane);
    }

    long counter(CounterScope scope, long device, JsonRow set, JsonRow counter) {
        long group = define(
                device(device), scope.key + " counters", scope.rank, Track.Kind.GROUP, scope.key + "-counters", device);
        String setId = set.text("counter_set_id", "");
        long ofSet = define(
                group,
                set.text("name", "counter set " + setId),
                Unsigned.min(set.number("counter_set_id"), LAST),
                Track.Kind.GROUP,
                scope.key + "-counter-set",
                device,
                setId);
        long ordinal = counter.number("counter_ordinal");
        String name = counter.text("name", "counter[" + ordinal + "]");
        String block = counter.text("block", "");
        if (!block.isEmpty() && !name.startsWith(block + "_")) name = block + "." + name;
        return define(
                ofSet,
                name,
                Math.min(ordinal, LAST),
                Track.Kind.COUNTER,
                scope.key + "-counter",
                device,
                setId,
                ordinal);
    }

    long metrics(long device) {
        return define(device(device), "device metrics", METRICS_RANK, Track.Kind.GROUP, "device-metrics", device);
    }

    long metric(long device, long source, long metric, JsonRow descriptor) {
        String id = Long.toUnsignedString(metric);
        String name = descriptor.text("name", "metric[" + id + "]");
        int rank = METRIC_RANKS.getOrDefault(name, OTHER_METRICS_RANK + (int) Unsigned.min(metric, LAST));
        return define(
                metrics(device),
                name,
                rank,
                Track.Kind.COUNTER,
                "device-metric",
                device,
                Long.toUnsignedString(source),
                id);
    }

    private long define(long parent, String name, long rank, Track.Kind kind, Object... key) {
        StringBuilder path = new StringBuilder("iree");
        for (Object part : key) path.append('\0').append(part);
        int capped = Math.clamp(rank, 0, Integer.MAX_VALUE);
        return defined.computeIfAbsent(path.toString(), text -> new Track(Track.idOf(text), name, parent, capped, kind))
                .id();
    }
}
