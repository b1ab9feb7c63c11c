package dev.wavesmith.viewer.scene;

import dev.wavesmith.iree.insight.Activity;
import dev.wavesmith.iree.insight.BundleProfile;
import dev.wavesmith.iree.insight.DeviceProfile;
import dev.wavesmith.iree.insight.MemoryUse;
import dev.wavesmith.iree.insight.Spans;
import dev.wavesmith.iree.insight.Unit;
import dev.wavesmith.ireeprof.MemoryOperation.Lifetime;
import dev.wavesmith.perfetto.Lanes;
import dev.wavesmith.viewer.timeline.Labels;
import dev.wavesmith.viewer.timeline.SeriesTrack;
import dev.wavesmith.viewer.timeline.SpanTrack;
import dev.wavesmith.viewer.timeline.SpillFile;
import dev.wavesmith.viewer.timeline.Timeline;
import dev.wavesmith.viewer.timeline.Timeline.Group;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import dev.wavesmith.viewer.timeline.Timeline.Style;
import dev.wavesmith.viewer.timeline.Timeline.Tab;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The timeline of an IREE profile: each queue's work, and each device's memory. */
final class BundleTracks {
    /** Work that overlaps more than this is cut short in the last lane. */
    static final int MOST_LANES = 64;

    /** JavaScript's numbers are exact only so far. It is seven weeks of nanoseconds. */
    private static final long LATEST = 1L << 52;

    /** The rows of a queue, from the top. */
    private enum Kind {
        SUBMISSIONS,
        DISPATCHES,
        TRANSFERS,
        OTHER;

        static Kind of(Activity activity) {
            return switch (activity) {
                case SUBMISSION -> SUBMISSIONS;
                case DISPATCH -> DISPATCHES;
                case TRANSFER -> TRANSFERS;
                default -> OTHER;
            };
        }
    }

    /** One kind of work on one queue. What overlaps goes to further lanes. */
    private record Stack(Lanes lanes, List<SpanTrack> tracks) {}

    private record Device(
            DeviceProfile profile, long origin, Labels<String> labels, SortedMap<Long, Map<Kind, Stack>> queues) {}

    private final BundleProfile profile;
    private final SpillFile file;
    private final Map<Long, Device> devices = new TreeMap<>();
    private final Map<Long, Map<Lifetime, SeriesTrack>> memory = new TreeMap<>();
    private long end;
    private boolean crowded;

    BundleTracks(BundleProfile profile, SpillFile file) {
        this.profile = profile;
        this.file = file;
        for (DeviceProfile device : profile.devices())
            devices.put(device.device(), new Device(device, profile.origin(device), new Labels<>(), new TreeMap<>()));
        new Spans(profile.bundle()).walk(this::addSpan);
        long origin = profile.origin();
        MemoryUse.of(
                profile.bundle(),
                (device, layer, time, bytes) -> memory.computeIfAbsent(device, _ -> new EnumMap<>(Lifetime.class))
                        .computeIfAbsent(layer, _ -> new SeriesTrack(file))
                        .set(include(time, origin), bytes));
    }

    /** A time on the timeline. */
    static long since(long time, long origin) {
        return Math.clamp(time - origin, 0, LATEST);
    }

    /** Whether some queue had more at once than there are lanes. */
    boolean isCrowded() {
        return crowded;
    }

    Timeline finish() {
        List<Group> groups = new ArrayList<>();
        for (Device device : devices.values()) groups.add(queueGroup(device));
        overview().ifPresent(groups::add);
        memory.forEach((device, layers) -> {
            List<Row> rows = new ArrayList<>();
            layers.forEach((layer, series) -> {
                series.close();
                rows.add(Row.plot(nameOf(layer), "bytes", series));
            });
            groups.add(new Group(Tab.MEMORY, "Device " + device, -1, List.of(), rows));
        });
        file.seal();
        boolean inTicks = !devices.isEmpty()
                && profile.devices().stream().allMatch(device -> device.axis().unit() == Unit.TICKS);
        return new Timeline(inTicks ? "ticks" : "ns", 0, end, groups);
    }

    static String nameOf(Lifetime layer) {
        return layer.label().toString().replace('_', ' ') + "s";
    }

    private void addSpan(Spans.View span) {
        Device device = Objects.requireNonNull(devices.get(span.device()));
        Stack stack = device.queues
                .computeIfAbsent(span.queue(), _ -> new EnumMap<>(Kind.class))
                .computeIfAbsent(Kind.of(span.kind()), _ -> new Stack(new Lanes(), new ArrayList<>()));
        long from = include(span.start(), device.origin);
        long to = include(span.end(), device.origin);
        int lane = stack.lanes.place(from, to);
        crowded |= lane >= MOST_LANES;
        if (lane == stack.tracks.size() && lane < MOST_LANES) stack.tracks.add(new SpanTrack(file));
        stack.tracks.get(Math.min(lane, MOST_LANES - 1)).add(from, to, device.labels.of(span.name()));
    }

    private long include(long time, long origin) {
        end = Math.max(end, since(time, origin));
        return since(time, origin);
    }

    private static Group queueGroup(Device device) {
        List<Row> rows = new ArrayList<>();
        device.queues.forEach((queue, kinds) -> kinds.forEach((kind, stack) -> {
            String name = kind.name().toLowerCase(Locale.ROOT);
            for (SpanTrack track : stack.tracks) {
                track.close();
                rows.add(Row.of("queue " + queue, name, Style.SPAN, track));
                name = "";
            }
        }));
        var axis = device.profile.axis();
        String clock =
                axis.isHost() ? "" : ", from its first work, in " + axis.unit().symbol();
        return new Group(Tab.QUEUES, "Device " + device.profile.device() + clock, -1, device.labels.all(), rows);
    }

    /** The first lane of dispatches stands for the whole. */
    private Optional<Group> overview() {
        for (Device device : devices.values()) {
            for (Map<Kind, Stack> kinds : device.queues.values()) {
                Stack stack = kinds.get(Kind.DISPATCHES);
                if (stack == null) continue;
                Row row = Row.of("", "", Style.THIN, stack.tracks.getFirst());
                return Optional.of(new Group(Tab.OVERVIEW, "", -1, device.labels.all(), List.of(row)));
            }
        }
        return Optional.empty();
    }
}
