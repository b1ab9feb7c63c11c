package dev.wavesmith.ireeprof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.ireeprof.Events.TraceRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a bundle as a stream, for tests, benchmarks and examples. Fields that are not set are 0.
 *
 * {@snippet :
 * writer.frame(Content.QUEUES).record().set(QueueRecord.STREAM, 7);
 * writer.close();
 * }
 */
public final class BundleWriter implements AutoCloseable {
    private static final int MINOR_VERSION = 6;

    private final OutputStream out;
    private final ByteBuffer header = littleEndian(Frame.SIZE);
    private ByteBuffer payload = littleEndian(1 << 16);
    private @Nullable Content content;
    private int record;
    private long written;

    public BundleWriter(OutputStream out) {
        this.out = out;
        ByteBuffer start = littleEndian(Bundle.HEADER_SIZE).putInt(Bundle.MAGIC);
        start.putShort((short) Bundle.MAJOR_VERSION)
                .putShort((short) MINOR_VERSION)
                .putInt(Bundle.HEADER_SIZE);
        write(start.clear());
    }

    /** Ends the frame before, and starts another. */
    public BundleWriter frame(Content next) {
        endFrame();
        content = next;
        header.put(0, new byte[Frame.SIZE]);
        long type = switch (next) {
            case SESSION_BEGIN -> Frame.SESSION_BEGIN;
            case SESSION_END -> Frame.SESSION_END;
            case UNKNOWN_FRAME -> 0;
            default -> Frame.CHUNK;
        };
        return set(Frame.TYPE, type).set(Frame.SESSION, 1);
    }

    /** Starts a record in the current frame. */
    public BundleWriter record() {
        record = payload.position();
        return append(new byte[Objects.requireNonNull(content).layout().size()]);
    }

    /** Sets a field of the current record or frame. */
    public BundleWriter set(Field field, long value) {
        ByteBuffer buffer = field.inFrame() ? header : payload;
        int at = (field.inFrame() ? 0 : record) + field.offset() / Long.SIZE * Long.BYTES;
        buffer.putLong(at, field.insert(buffer.getLong(at), value));
        return this;
    }

    /** Adds text or data to the record, and sets the field that holds its length. Keep the order of the layout. */
    public BundleWriter set(Field field, byte[] text) {
        return set(field, text.length).append(text);
    }

    public BundleWriter set(Field field, String text) {
        return set(field, text.getBytes(UTF_8));
    }

    /** Adds one word to the end of the record. */
    public BundleWriter append(long word) {
        return append(littleEndian(Long.BYTES).putLong(word).array());
    }

    /** Adds bytes to the end of the record. */
    public BundleWriter append(byte[] bytes) {
        if (payload.remaining() < bytes.length) {
            payload = littleEndian(2 * payload.capacity() + bytes.length).put(payload.flip());
        }
        payload.put(bytes);
        boolean isTrace = content == Content.EXECUTABLE_TRACES;
        payload.putInt(record, isTrace ? TraceRecord.LAYOUT.size() : payload.position() - record);
        return this;
    }

    /** The size of the frames that have ended. */
    public long written() {
        return written;
    }

    /** Ends the last frame. The stream stays open. */
    @Override
    public void close() {
        endFrame();
    }

    private void endFrame() {
        if (content == null) return;
        byte[] type = content.type().getBytes(UTF_8);
        set(Frame.HEADER_LENGTH, Frame.SIZE).set(Frame.CONTENT_TYPE, type.length);
        set(Frame.PAYLOAD_LENGTH, payload.position());
        set(Frame.LENGTH, (long) Frame.SIZE + type.length + payload.position());
        write(header.clear());
        write(ByteBuffer.wrap(type));
        write(payload.flip());
        payload.clear();
        content = null;
    }

    private void write(ByteBuffer bytes) {
        try {
            out.write(bytes.array(), bytes.arrayOffset(), bytes.limit());
            written += bytes.limit();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ByteBuffer littleEndian(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
}
