package dev.wavesmith.ireeprof;

/** How many frames of some content a bundle has, and how many records their writer had to drop. */
public final class Chunks {
    private long count;
    private long truncated;
    private long dropped;
    private long allDropped;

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

    /** Unlike {@link #dropped}, also what a writer counted without flagging its chunk as truncated. */
    public long allDropped() {
        return allDropped;
    }

    void add(Entry frame) {
        count++;
        if (frame.get(Frame.TYPE) != Frame.CHUNK) return;
        allDropped += frame.get(Frame.DROPPED);
        if (frame.is(Frame.TRUNCATED)) {
            truncated++;
            dropped += frame.get(Frame.DROPPED);
        }
    }

    void add(Chunks other) {
        count += other.count;
        truncated += other.truncated;
        dropped += other.dropped;
        allDropped += other.allDropped;
    }
}
