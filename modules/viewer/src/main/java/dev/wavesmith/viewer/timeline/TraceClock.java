package dev.wavesmith.viewer.timeline;

/**
 * One trace's axis of time. Where traces were joined end to end the clock starts again, and each part is then drawn
 * after the one before it.
 */
final class TraceClock {
    /** Starts and ends of waves arrive a little out of order. A longer step back is a restart. */
    private static final long SLACK = 64;

    private long begin = Long.MAX_VALUE;
    private long end;
    private long latest;
    private long shift;
    private long earlierShift;
    private int restarts;

    /** Places a wave's start or end anywhere on the engine. These tell when the clock restarts. */
    long advance(long time) {
        if (time < latest - SLACK) {
            earlierShift = shift;
            shift = end;
            restarts++;
        }
        latest = time;
        return place(time);
    }

    long place(long time) {
        include(time + shift);
        return time + shift;
    }

    /** What to add to the times of a traced wave. Its records may arrive after those of the next part. */
    long shiftOfWave(long waveBegin) {
        return waveBegin > latest + SLACK ? earlierShift : shift;
    }

    void include(long placed) {
        begin = Math.min(begin, placed);
        end = Math.max(end, placed);
    }

    /** The earliest time placed, or the greatest there is if none was. */
    long begin() {
        return begin;
    }

    long end() {
        return end;
    }

    int restarts() {
        return restarts;
    }
}
