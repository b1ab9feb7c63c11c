package dev.wavesmith.viewer.timeline;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Spool;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** A temporary file that many threads append words to, and that is then mapped for reading. */
public final class SpillFile implements AutoCloseable {
    private final Path folder = Spool.folder();
    private final AtomicLong size = new AtomicLong();
    private final FileChannel channel;
    private final ThreadLocal<ByteBuffer> buffers = ThreadLocal.withInitial(
            () -> ByteBuffer.allocateDirect(Tape.CHUNK_WORDS * Long.BYTES).order(ByteOrder.nativeOrder()));
    private final Arena arena = Arena.ofShared();
    private MemorySegment words = MemorySegment.NULL;

    public SpillFile() {
        try {
            channel = Spool.open();
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    /** Ends the writing. */
    public void seal() {
        try (channel) {
            words = channel.map(FileChannel.MapMode.READ_ONLY, 0, size.get() * Long.BYTES, arena);
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    /** Gives the space back. Reading then fails with an {@link IllegalStateException}. */
    @Override
    public void close() {
        try (channel) {
            arena.close();
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    /** Returns the index that the first of the words gets. */
    long append(long[] chunk, int count) {
        long index = size.getAndAdd(count);
        ByteBuffer bytes = buffers.get().clear();
        bytes.asLongBuffer().put(chunk, 0, count);
        bytes.limit(count * Long.BYTES);
        try {
            while (bytes.hasRemaining()) channel.write(bytes, index * Long.BYTES + bytes.position());
        } catch (IOException e) {
            throw new InputException(folder + ": " + e.getMessage() + "; TMPDIR names another place for timelines", e);
        }
        return index;
    }

    long get(long index) {
        return words.getAtIndex(ValueLayout.JAVA_LONG, index);
    }
}
