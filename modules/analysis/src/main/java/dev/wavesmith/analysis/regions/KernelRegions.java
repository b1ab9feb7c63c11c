package dev.wavesmith.analysis.regions;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.capture.code.CodeLibrary;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.markers.Marker;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The markers of one kernel, summed over its waves. */
public final class KernelRegions {
    /** Raw data that is read as markers would bring a new id and a new stack with every word. */
    private static final int MOST_UNNAMED = 4096;

    private static final int MOST_STACKS = 1 << 16;
    private static final String OTHER_IDS = "(other numbers)";
    private static final String OTHER_STACKS = "(other stacks)";
    private static final int DIRECT_IDS = 512;

    /** Where the words with one id are counted. It has only what its words have asked for. */
    static final class Entry {
        final Marker marker;
        final boolean named;

        @Nullable
        RegionTally region;

        @Nullable
        PointTally point;

        @Nullable
        AccessTally access;

        Entry(Marker marker, boolean named) {
            this.marker = marker;
            this.named = named;
        }
    }

    private final TracedKernel kernel;
    private final Family family;
    final Funcmap funcmap;
    final boolean hasPayloads;
    final StackNode root;
    private final @Nullable Entry[] lowIds = new Entry[DIRECT_IDS];
    private final Map<Integer, Entry> entries = new HashMap<>();
    private final Map<Marker, RegionTally> regions = new HashMap<>();
    private final Map<Marker, PointTally> points = new HashMap<>();
    private final Map<Integer, AccessTally> accesses = new TreeMap<>();
    private final long[] irregularities = new long[Irregularity.values().length];
    private int unnamed;
    private int stacks;
    long waves;
    long cycles;
    long records;

    KernelRegions(TracedKernel kernel, Family family) {
        this.kernel = kernel;
        this.family = family;
        this.funcmap = Code.of(kernel).map(Code::funcmap).orElse(Funcmap.EMPTY);
        this.hasPayloads = funcmap.markers().values().stream().anyMatch(marker -> marker.payloadWords() > 0);
        this.root = new StackNode(this, kernel.name());
    }

    public TracedKernel kernel() {
        return kernel;
    }

    /** The waves that wrote a marker. */
    public long waves() {
        return waves;
    }

    /** The lives of those waves, summed. */
    public long cycles() {
        return cycles;
    }

    /** The words that they wrote, payloads included. */
    public long records() {
        return records;
    }

    /** The one with the most cycles first. */
    public List<RegionTally> regions() {
        return regions.values().stream()
                .filter(region -> region.count() > 0)
                .sorted(Comparator.comparingLong(RegionTally::total)
                        .reversed()
                        .thenComparing(region -> region.marker().toString()))
                .toList();
    }

    /** The most frequent first. */
    public List<PointTally> points() {
        return points.values().stream()
                .filter(point -> point.count() > 0)
                .sorted(Comparator.comparingLong(PointTally::count)
                        .reversed()
                        .thenComparing(PointTally::name)
                        .thenComparing(PointTally::hasValues))
                .toList();
    }

    /** The most wasteful first. */
    public List<AccessTally> accesses() {
        return accesses.values().stream()
                .filter(access -> access.count() > 0)
                .sorted(Comparator.comparingLong(access -> access.ideal() - access.used()))
                .toList();
    }

    public Map<Irregularity, Long> irregularities() {
        Map<Irregularity, Long> found = new EnumMap<>(Irregularity.class);
        for (Irregularity kind : Irregularity.values()) {
            if (irregularities[kind.ordinal()] > 0) found.put(kind, irregularities[kind.ordinal()]);
        }
        return found;
    }

    void note(Irregularity kind, long count) {
        irregularities[kind.ordinal()] += count;
    }

    Entry entry(int id) {
        Entry entry = id < DIRECT_IDS ? lowIds[id] : entries.get(id);
        return entry != null ? entry : newEntry(id);
    }

    RegionTally region(Entry entry) {
        if (entry.region == null) entry.region = regions.computeIfAbsent(entry.marker, RegionTally::new);
        return entry.region;
    }

    PointTally point(Entry entry) {
        if (entry.point == null) entry.point = points.computeIfAbsent(entry.marker, PointTally::new);
        return entry.point;
    }

    StackNode push(StackNode top, RegionTally region) {
        StackNode known = top.findChild(region.name());
        if (known != null) return known;
        return ++stacks > MOST_STACKS ? root.child(OTHER_STACKS) : top.child(region.name());
    }

    void add(KernelRegions other) {
        waves += other.waves;
        cycles += other.cycles;
        records += other.records;
        root.add(other.root);
        other.regions.forEach((marker, region) ->
                regions.computeIfAbsent(marker, RegionTally::new).add(region));
        other.points.forEach((marker, point) ->
                points.computeIfAbsent(marker, PointTally::new).add(point));
        other.accesses.forEach((id, access) -> accesses.merge(id, access, (sum, more) -> {
            sum.add(more);
            return sum;
        }));
        other.irregularities().forEach(this::note);
    }

    private Entry newEntry(int id) {
        Marker marker = funcmap.markers().get(id);
        if (marker == null && ++unnamed > MOST_UNNAMED) {
            unnamed = MOST_UNNAMED;
            return entries.computeIfAbsent(0, _ -> new Entry(Marker.scope(OTHER_IDS), false));
        }
        Entry entry = new Entry(marker == null ? Marker.scope("#" + id) : marker, marker != null);
        entry.marker.addressTrace().ifPresent(trace -> {
            MemoryModel model =
                    new MemoryModel(Code.of(kernel).flatMap(Code::target).orElse(CodeLibrary.typicalTarget(family)));
            entry.access = new AccessTally(entry.marker, trace, model);
            accesses.put(id, entry.access);
        });
        if (id < DIRECT_IDS) lowIds[id] = entry;
        else entries.put(id, entry);
        return entry;
    }
}
