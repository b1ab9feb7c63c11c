package dev.wavesmith.timing.model;

/** A unit that works on one instruction at a time, with a queue before it. */
final class Pipe {
    /** When each of the latest instructions left the queue, as a ring. */
    private final long[] starts;

    private int oldest;
    private long freeAt;

    Pipe(int queue) {
        starts = new long[queue];
    }

    long freeAt() {
        return freeAt;
    }

    private boolean hasQueue() {
        return starts.length > 0;
    }

    /** When it has room for another instruction. */
    long acceptsAt() {
        return hasQueue() ? starts[oldest] : freeAt;
    }

    /** Takes an instruction that can start at {@code time}, and returns when it does. */
    long take(long time, int busy) {
        long start = Math.max(time, freeAt);
        freeAt = start + busy;
        if (hasQueue()) {
            starts[oldest++] = start;
            if (oldest == starts.length) oldest = 0;
        }
        return start;
    }
}
