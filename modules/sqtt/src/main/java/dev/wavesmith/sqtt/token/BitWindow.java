package dev.wavesmith.sqtt.token;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A stretch of a trace, copied into an array for the inner loops. Past the trace's end, bits are zero. */
final class BitWindow {
    /** How many bits one read gives, since a token may start in the middle of a byte. */
    static final int SURE_BITS = Long.SIZE - 4;

    private static final int MOST_BYTES = 1 << 15;
    /** Room for a whole word from the window's last bit. */
    private static final int SLACK_BYTES = 2 * Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final MemorySegment trace;
    private final long size;
    private final byte[] bytes;
    /** How many bits of the trace the window holds, apart from its slack. */
    private int capacity;

    private long start = Long.MIN_VALUE / 2;

    BitWindow(MemorySegment trace) {
        this(trace, MOST_BYTES);
    }

    BitWindow(MemorySegment trace, int mostBytes) {
        this.trace = trace;
        this.size = trace.byteSize() * Byte.SIZE;
        this.bytes = new byte[(int) Math.min(mostBytes, trace.byteSize()) + SLACK_BYTES];
    }

    /** At least {@link #SURE_BITS} bits from {@code bit} on. */
    static long read(byte[] bytes, int bit) {
        return (long) WORDS.get(bytes, bit >>> 3) >>> (bit & 7);
    }

    long size() {
        return size;
    }

    /** The 64 bits from {@code bit} on. */
    long at(long bit) {
        int place = moveTo(bit);
        // Two shifts, since Java takes a shift by 64 as a shift by 0.
        return read(bytes, place) | (long) bytes[(place >>> 3) + Long.BYTES] << 1 << ~(place & 7);
    }

    /** Makes the window hold {@code bit}, and returns its place in {@link #bytes}. */
    int moveTo(long bit) {
        if (bit < start || bit - start >= capacity) load(bit / Byte.SIZE);
        return (int) (bit - start);
    }

    byte[] bytes() {
        return bytes;
    }

    /** The place in {@link #bytes} before which every common token starts in the window and ends in the trace. */
    int safeEnd() {
        return (int) Math.min(capacity, size - Long.SIZE - start);
    }

    private void load(long firstByte) {
        start = firstByte * Byte.SIZE;
        int count = Math.clamp(trace.byteSize() - firstByte, 0, bytes.length);
        if (count > 0) MemorySegment.copy(trace, ValueLayout.JAVA_BYTE, firstByte, bytes, 0, count);
        Arrays.fill(bytes, count, Math.min(bytes.length, count + SLACK_BYTES), (byte) 0);
        capacity = Math.min(count, bytes.length - SLACK_BYTES) * Byte.SIZE;
    }
}
