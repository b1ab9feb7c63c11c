package dev.wavesmith.ireeprof;

/** How many frames of some content a bundle has, and how many records their writer had to drop. */
public final class Chunks {
    private long count;
    private long truncated;
    private long dropped;

    Chunks() {}

    public long count() {
        return count;
    }

    /** The number of chunks before which records were dropped. */
    public long truncated() {
        return truncated;
    }

    public long dropped() {
        return dropped;
    }

    void add(Entry frame) {
        count++;
        if (frame.is(Frame.TRUNCATED) && frame.get(Frame.TYPE) == Frame.CHUNK) {
            truncated++;
            dropped += frame.get(Frame.DROPPED);
        }
    }

    void add(Chunks other) {
        count += other.count;
        truncated += other.truncated;
        dropped += other.dropped;
    }
}
