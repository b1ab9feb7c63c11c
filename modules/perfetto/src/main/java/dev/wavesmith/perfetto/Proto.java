package dev.wavesmith.perfetto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** The few parts of the protobuf encoding that track events need. */
final class Proto {
    private static final int VARINT = 0;
    private static final int FIXED64 = 1;
    private static final int DELIMITED = 2;
    /** Room for a tag and a number. */
    private static final int LONGEST_SCALAR = 16;

    private byte[] bytes = new byte[256];
    private int size;

    Proto varint(int field, long value) {
        tag(field, VARINT, 0);
        putVarint(value);
        return this;
    }

    Proto fixed64(int field, long value) {
        tag(field, FIXED64, 0);
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) bytes[size++] = (byte) (value >>> shift);
        return this;
    }

    Proto string(int field, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return bytes(field, utf8, 0, utf8.length);
    }

    Proto bytes(int field, byte[] data, int from, int length) {
        tag(field, DELIMITED, length);
        putVarint(length);
        return put(data, from, length);
    }

    /** Adds {@code message} as a field, and clears it. */
    Proto take(int field, Proto message) {
        bytes(field, message.bytes, 0, message.size);
        message.size = 0;
        return this;
    }

    /** Adds the fields of {@code other}, and clears it. */
    Proto take(Proto other) {
        put(other.bytes, other.size);
        other.size = 0;
        return this;
    }

    /** Adds fields that are already encoded. */
    void put(byte[] encoded, int length) {
        reserve(length);
        put(encoded, 0, length);
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    int size() {
        return size;
    }

    void drainTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        size = 0;
    }

    private void tag(int field, int wireType, int dataLength) {
        reserve(LONGEST_SCALAR + dataLength);
        putVarint((long) field << 3 | wireType);
    }

    private void putVarint(long value) {
        for (; value >>> 7 != 0; value >>>= 7) bytes[size++] = (byte) (value | 0x80);
        bytes[size++] = (byte) value;
    }

    private Proto put(byte[] data, int from, int length) {
        System.arraycopy(data, from, bytes, size, length);
        size += length;
        return this;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
}
