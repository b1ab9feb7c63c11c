package dev.wavesmith.viewer.timeline;

import java.util.Arrays;

/** A list of words in a {@link SpillFile}: written by one thread, closed, and once the file is sealed read by any. */
final class Tape {
    private static final int CHUNK_BITS = 13;
    static final int CHUNK_WORDS = 1 << CHUNK_BITS;

    private final SpillFile file;
    private long[] chunkStarts = new long[1];
    private int chunks;
    private long[] open = new long[16];
    private int filled;
    private long written;

    Tape(SpillFile file) {
        this.file = file;
    }

    void add(long word) {
        if (filled == open.length) makeRoom();
        open[filled++] = word;
    }

    void close() {
        if (filled > 0) spill();
        open = new long[0];
    }

    long size() {
        return written + filled;
    }

    long get(long index) {
        return file.get(chunkStarts[(int) (index >> CHUNK_BITS)] + (index & (CHUNK_WORDS - 1)));
    }

    /** Reads the tape as rows of {@code width} words, and finds the last whose ascending {@code column} is at most {@code value}; or -1. */
    long floorRow(int width, int column, long value) {
        long low = 0;
        long high = size() / width;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (get(middle * width + column) <= value) low = middle + 1;
            else high = middle;
        }
        return low - 1;
    }

    private void makeRoom() {
        if (filled < CHUNK_WORDS) open = Arrays.copyOf(open, 2 * filled);
        else spill();
    }

    private void spill() {
        if (chunks == chunkStarts.length) chunkStarts = Arrays.copyOf(chunkStarts, 2 * chunks);
        chunkStarts[chunks++] = file.append(open, filled);
        written += filled;
        filled = 0;
    }
}
