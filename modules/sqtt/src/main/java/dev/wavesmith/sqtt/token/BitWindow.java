package dev.wavesmith.sqtt.token;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** A stretch of a trace, copied into words so that any bit is two array reads away. Past the end, bits are zero. */
final class BitWindow {
    private static final int MOST_WORDS = 4096;
    /** Room for the longest token that starts in the window's last word. */
    private static final int SLACK_WORDS = 3;

    private final MemorySegment trace;
    private final long[] words;
    private final int capacity;
    private long start = Long.MIN_VALUE / 2;

    BitWindow(MemorySegment trace) {
        this.trace = trace;
        this.capacity = (int) Math.min(MOST_WORDS, trace.byteSize() / Long.BYTES + 1);
        this.words = new long[capacity + SLACK_WORDS];
    }

    static long at(long[] words, int bit) {
        // Two shifts, since Java takes a shift by 64 as a shift by 0.
        return words[bit >>> 6] >>> bit | words[(bit >>> 6) + 1] << 1 << ~bit;
    }

    long size() {
        return trace.byteSize() * Byte.SIZE;
    }

    /** The 64 bits from {@code bit} on. */
    long at(long bit) {
        return at(words, moveTo(bit));
    }

    /** Makes the window hold {@code bit}, and returns its place in {@link #words}. */
    int moveTo(long bit) {
        if (bit < start || bit - start >= (long) capacity * Long.SIZE) load(bit / Long.SIZE * Long.BYTES);
        return (int) (bit - start);
    }

    long[] words() {
        return words;
    }

    /** The place in {@link #words} before which every token starts in the window and ends in the trace. */
    int safeEnd() {
        return (int) Math.min((long) capacity * Long.SIZE, size() - Long.SIZE - start);
    }

    private void load(long firstByte) {
        start = firstByte * Byte.SIZE;
        long bytes = Math.clamp(trace.byteSize() - firstByte, 0, (long) words.length * Long.BYTES);
        Arrays.fill(words, (int) (bytes / Long.BYTES), words.length, 0);
        // Traces are little-endian, as is every machine that drives an AMD GPU.
        if (bytes > 0) MemorySegment.copy(trace, firstByte, MemorySegment.ofArray(words), 0, bytes);
    }
}
