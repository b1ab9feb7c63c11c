package dev.wavesmith.viewer.timeline;

/** What a track holds in one window, in the form that the page draws. Times count from the window's start. */
@SuppressWarnings("ArrayRecordComponent") // They are only written out.
public sealed interface Slice {
    /** Whether nothing is summarised, so that no narrower window has more to show. */
    boolean exact();

    /**
     * Instructions, in the order of time. One whose row is negative marks where a wave begins or ends.
     *
     * @param activity ordinals of {@link Activity}
     * @param row in the dispatch's listing
     * @param wave the number of the wave in its trace
     */
    record Instructions(
            String type,
            boolean exact,
            long[] time,
            long[] stall,
            long[] duration,
            long[] activity,
            long[] row,
            long[] wave)
            implements Slice {}

    /**
     * How each column's time is shared.
     *
     * @param shares for each of {@code activities} in turn, a byte for each column, of which 255 is the whole
     */
    record Shares(String type, boolean exact, long[] activities, byte[] shares) implements Slice {}

    /**
     * Named stretches of time.
     *
     * @param label indices into the group's labels
     * @param count how many narrow spans each stands for; it then has the label of one of them
     */
    record Spans(String type, boolean exact, long[] start, long[] end, long[] label, long[] count) implements Slice {}

    /** A value that holds from each time to the next. A summarised column has a range of values. */
    record Steps(String type, boolean exact, long[] time, long[] least, long[] most) implements Slice {}
}
