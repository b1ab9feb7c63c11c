package dev.wavesmith.analysis.regions;

import dev.wavesmith.codeobject.llvm.Demangler;
import dev.wavesmith.markers.Marker;

/** The completed runs of one region or marked function, in cycles from its entry to its exit. */
public final class RegionTally {
    private final Marker marker;
    private final String name;
    /** How many runs took each number of cycles. Few numbers differ, so percentiles are exact at little cost. */
    private final SumTable durations = new SumTable(1);

    private long count;
    private long total;
    private long self;

    RegionTally(Marker marker) {
        this.marker = marker;
        this.name = marker.kind() == Marker.Kind.FUNCTION ? Demangler.demangle(marker.name()) : marker.name();
    }

    public String name() {
        return name;
    }

    public Marker marker() {
        return marker;
    }

    public long count() {
        return count;
    }

    public long total() {
        return total;
    }

    /** The total without the regions inside it. */
    public long self() {
        return self;
    }

    /** The shortest duration that at least this share of the runs do not exceed. */
    public long percentile(int percent) {
        long wanted = Math.ceilDiv(count * percent, 100);
        long seen = 0;
        for (long duration : durations.keys()) {
            seen += durations.get(duration, 0);
            if (seen >= wanted) return duration;
        }
        return 0;
    }

    void addRun(long cycles, long ownCycles) {
        count++;
        total += cycles;
        self += ownCycles;
        durations.add(durations.row(cycles), 0, 1);
    }

    void add(RegionTally other) {
        count += other.count;
        total += other.total;
        self += other.self;
        durations.addAll(other.durations);
    }
}
