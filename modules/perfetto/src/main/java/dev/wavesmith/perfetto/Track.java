package dev.wavesmith.perfetto;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A row of the timeline, or a group of rows.
 *
 * @param parent the id of the group that holds it, or 0
 * @param rank its place among the tracks of a {@link Kind#GROUP}, lowest first
 */
public record Track(long id, String name, long parent, int rank, Kind kind) {
    public enum Kind {
        /** Holds slices and instants. */
        EVENTS,
        /** May also hold events, and orders its children by their ranks. */
        GROUP,
        COUNTER
    }

    /** A track of events at the top level. */
    public static Track of(long id, String name) {
        return new Track(id, name, 0, 0, Kind.EVENTS);
    }

    /** An id for a track or a flow that depends only on {@code parts}, and so is the same in every trace. */
    public static long idOf(Object... parts) {
        StringBuilder key = new StringBuilder();
        for (Object part : parts) key.append(part).append('\0');
        long hash = Blake2b.hash64(key.toString().getBytes(UTF_8));
        return hash == 0 ? 1 : hash;
    }
}
