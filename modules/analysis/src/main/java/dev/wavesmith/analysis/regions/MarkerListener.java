package dev.wavesmith.analysis.regions;

/**
 * Hears of each marker of one trace once, for a timeline. Calls come one at a time, and for each wave in the order in
 * which its regions closed. Times are shader cycles, with trace delay undone.
 */
public interface MarkerListener {
    MarkerListener NONE = new MarkerListener() {};

    /** A wave that may be on any unit of the shader engine. {@code begin} equals that of a traced wave. */
    record MarkedWave(int cu, int simd, int slot, long begin) {}

    /** One run of a region; {@code depth} counts those around it. */
    default void region(MarkedWave wave, int depth, String name, long begin, long end) {}

    /** A point, a data marker or an address trace. */
    default void point(MarkedWave wave, String name, long time) {}
}
