package dev.wavesmith.sqtt.token;

import java.lang.foreign.MemorySegment;

/**
 * Keeps gfx9's time. Now and then the hardware resets its deltas; the absolute time of that moment follows some tokens
 * later, so a reset looks ahead for it.
 */
final class Gfx9Clock {
    private static final int USUAL_BYTES_AHEAD = 256;

    private final TokenFormat format;
    private final BitWindow ahead;
    /** The absolute time of the trace's cycle 0, once known. */
    private long origin;

    private long usedTimestamp = -1;

    Gfx9Clock(TokenFormat format, MemorySegment trace) {
        this.format = format;
        this.ahead = new BitWindow(trace, USUAL_BYTES_AHEAD);
    }

    /** The time after the token that starts at bit {@code start}. */
    long advance(long before, Layout layout, long word, long start) {
        if (start == usedTimestamp) return before;
        long time = before + format.delta(layout, word);
        return isReset(layout, word) ? rebase(time, start + layout.length()) : time;
    }

    private long rebase(long time, long from) {
        for (long at = from; at + Long.SIZE <= ahead.size(); ) {
            long word = ahead.at(at);
            Layout layout = format.layoutAt(word);
            if (isReset(layout, word)) break;
            if (layout.type() == TokenType.TIMESTAMP) {
                usedTimestamp = at;
                long absolute = layout.bits(Field.STAMP).longOf(word);
                if (origin == 0) origin = absolute - time + format.tick();
                return absolute > origin ? (absolute - origin) & -format.tick() : time;
            }
            at += layout.length();
        }
        return time;
    }

    private boolean isReset(Layout layout, long word) {
        return layout.type() == TokenType.MISC && Misc.TIME_RESET.isIn(format, word);
    }
}
