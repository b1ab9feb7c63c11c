package dev.wavesmith.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * UTF-8 text built as bytes, so that a number costs no object. It either drains into a stream as it fills, or grows
 * in memory, which lets threads format their parts side by side. One thread uses it at a time.
 */
public final class TextBuffer {
    private static final int LONGEST_NUMBER = 20;
    private static final int SHORT_TEXT = 32;
    private static final byte[] SPACES = " ".repeat(SHORT_TEXT).getBytes(UTF_8);
    private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(UTF_8);

    private final @Nullable OutputStream sink;
    private byte[] bytes;
    private int size;

    /** A buffer that grows in memory. */
    public TextBuffer() {
        this.sink = null;
        this.bytes = new byte[256];
    }

    /** A buffer that drains into {@code sink}. Call {@link #flush} at the end. */
    public TextBuffer(OutputStream sink) {
        this.sink = sink;
        this.bytes = new byte[1 << 16];
    }

    public TextBuffer append(char c) {
        if (c >= 0x80) return append(String.valueOf(c));
        reserve(1);
        bytes[size++] = (byte) c;
        return this;
    }

    public TextBuffer append(String text) {
        // Most texts are a word in ASCII, for which an array of its own costs more than a loop.
        int length = text.length();
        if (length > SHORT_TEXT) return append(text.getBytes(UTF_8));
        reserve(length);
        int all = 0;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            bytes[size + i] = (byte) c;
            all |= c;
        }
        if (all >= 0x80) return append(text.getBytes(UTF_8));
        size += length;
        return this;
    }

    public TextBuffer append(byte[] utf8) {
        return append(utf8, 0, utf8.length);
    }

    public TextBuffer append(byte[] utf8, int from, int length) {
        if (sink != null && length > bytes.length) {
            drainTo(sink);
            write(sink, utf8, from, length);
            return this;
        }
        reserve(length);
        System.arraycopy(utf8, from, bytes, size, length);
        size += length;
        return this;
    }

    public TextBuffer append(TextBuffer part) {
        return append(part.bytes, 0, part.size);
    }

    public TextBuffer append(long value) {
        reserve(LONGEST_NUMBER);
        size = NumberOutput.outputLong(value, bytes, size);
        return this;
    }

    public TextBuffer appendUnsigned(long value) {
        return value >= 0 ? append(value) : append(Long.toUnsignedString(value));
    }

    /** Appends {@code value} in hexadecimal, with zeros before it up to {@code least} digits, of 16 at most. */
    public TextBuffer appendHex(long value, int least) {
        int digits = Math.max(least, (Long.SIZE + 3 - Long.numberOfLeadingZeros(value)) / 4);
        reserve(digits);
        for (int i = 1; i <= digits; i++, value >>>= 4) bytes[size + digits - i] = HEX_DIGITS[(int) value & 0xF];
        size += digits;
        return this;
    }

    /** Appends {@code text} as a JSON string, with its quotes. */
    public TextBuffer appendJson(String text) {
        return append('"')
                .append(JsonStringEncoder.getInstance().quoteAsUTF8(text))
                .append('"');
    }

    public TextBuffer line(String text) {
        return append(text).append('\n');
    }

    public TextBuffer spaces(int count) {
        for (int left = count; left > 0; left -= SPACES.length) append(SPACES, 0, Math.min(left, SPACES.length));
        return this;
    }

    /** The number of bytes held and not yet drained. */
    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Writes what is held, and forgets it. */
    public void drainTo(OutputStream to) {
        int length = size;
        size = 0;
        write(to, bytes, 0, length);
    }

    public void copyTo(byte[] target, int at) {
        System.arraycopy(bytes, 0, target, at, size);
    }

    public void flush() {
        if (sink == null) return;
        drainTo(sink);
        try {
            sink.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }

    private void reserve(int more) {
        if (more > bytes.length - size) makeRoom(more);
    }

    private void makeRoom(int more) {
        if (sink != null) drainTo(sink);
        else bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
    }

    private static void write(OutputStream to, byte[] data, int from, int length) {
        try {
            to.write(data, from, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
