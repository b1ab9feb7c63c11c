package dev.wavesmith.analysis.hotspots;

/**
 * Sums over trace records, as rocprofv3 defines them.
 *
 * @param hits the number of records
 * @param latency their durations, stalls included
 * @param idle the gaps before them, in which the wave had nothing under way
 */
public record Cost(long hits, long latency, long stall, long idle) {
    public static final Cost NONE = new Cost(0, 0, 0, 0);

    public Cost plus(Cost other) {
        return new Cost(hits + other.hits, latency + other.latency, stall + other.stall, idle + other.idle);
    }

    public Cost minus(Cost other) {
        return new Cost(hits - other.hits, latency - other.latency, stall - other.stall, idle - other.idle);
    }
}
