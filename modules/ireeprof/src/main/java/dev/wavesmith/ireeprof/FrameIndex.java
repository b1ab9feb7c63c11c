package dev.wavesmith.ireeprof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.base.LongList;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The result of one walk over a bundle's frames: where each lies, what it holds, and why the walk ended. */
final class FrameIndex {
    /** Room for the longest type that is known. */
    private static final int TYPE_WORDS = 9;

    /** Linux maps this much of a file at each page fault. */
    private static final long FAULT_BYTES = 64 << 10;

    private static final int DENSE_FRAMES = 1024;

    final LongList positions = new LongList();

    byte[] contents = new byte[64];
    /** What is wrong with the frame at which the walk stopped, if anything. */
    @Nullable
    String damage;

    private final MemorySegment file;
    private final Entry header;
    private final Chunks[] chunks = new Chunks[Content.values().length];
    private final BitSet[] frames = new BitSet[chunks.length];
    /** The type of the latest chunk of each content: its length, and then its words. */
    private final long[][] types = new long[chunks.length][];
    /** For each content, the one that came after it the last time. */
    private final int[] successors = new int[chunks.length];

    private int previous;

    /** @param finishedLength the file's length when a session last ended, or 0 if none did */
    FrameIndex(MemorySegment file, long start, long finishedLength) {
        this.file = file;
        this.header = new Entry(file, new long[Frame.WORDS + TYPE_WORDS]);
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = new Chunks();
            frames[i] = new BitSet();
        }
        long end = walk(start, finishedLength != 0 ? finishedLength : file.byteSize());
        if (finishedLength == 0) {
            if (damage != null && isCutAt(end)) damage = null;
        } else if (damage == null && goesOnAt(end)) {
            end = walk(end, file.byteSize());
            damage = null;
        }
        positions.add(end);
    }

    Chunks chunks(Content content) {
        return chunks[content.index()];
    }

    BitSet frames(Content content) {
        return frames[content.index()];
    }

    long openSessions() {
        return chunks(Content.SESSION_BEGIN).count()
                - chunks(Content.SESSION_END).count();
    }

    private long walk(long start, long end) {
        long position = start;
        while (position < end) {
            damage = read(position, end);
            if (damage != null) break;
            add(position);
            if (positions.size() == DENSE_FRAMES && position < DENSE_FRAMES * FAULT_BYTES) touchFromEnd();
            position += header.get(Frame.LENGTH);
        }
        return position;
    }

    /** Among short frames, half of the walk's time goes to page faults. Another core takes some of them. */
    private void touchFromEnd() {
        Runnable touch = () -> {
            byte[] unused = new byte[1];
            for (long at = file.byteSize() - 1; at > file.byteSize() / 3; at -= FAULT_BYTES)
                MemorySegment.copy(file, ValueLayout.JAVA_BYTE, at, unused, 0, 1);
        };
        Thread.ofPlatform().daemon().start(touch);
    }

    /** Whether the writer died in this frame, or before it in a file that was filled with zeros in advance. */
    private boolean isCutAt(long position) {
        long left = file.byteSize() - position;
        return left < Frame.SIZE
                || Arrays.equals(header.words, 0, Frame.WORDS, new long[Frame.WORDS], 0, Frame.WORDS)
                || (header.get(Frame.LENGTH) > left && lengthsAgree());
    }

    /** Whether a session that never ended wrote past the length that an earlier one left in the header. */
    private boolean goesOnAt(long position) {
        return read(position, file.byteSize()) == null
                && (openSessions() > 0 || header.get(Frame.TYPE) == Frame.SESSION_BEGIN);
    }

    private @Nullable String read(long position, long end) {
        if (end - position < Frame.SIZE) return "is cut short";
        header.filled = (int) Math.min(header.words.length, (end - position) / Long.BYTES);
        MemorySegment.copy(file, Entry.WORD, position, header.words, 0, header.filled);
        if (header.is(Frame.RESERVED)) return "has reserved flags set";
        if (!lengthsAgree()) return "has lengths that do not add up";
        return header.get(Frame.LENGTH) > end - position ? "runs past the end of the file" : null;
    }

    private boolean lengthsAgree() {
        long before = header.get(Frame.HEADER_LENGTH) + header.get(Frame.CONTENT_TYPE) + header.get(Frame.NAME);
        return header.get(Frame.HEADER_LENGTH) >= Frame.SIZE
                && header.get(Frame.LENGTH) >= before
                && header.get(Frame.LENGTH) - before == header.get(Frame.PAYLOAD_LENGTH);
    }

    private void add(long position) {
        int content = content(position);
        if (positions.size() == contents.length) contents = Arrays.copyOf(contents, 2 * contents.length);
        contents[positions.size()] = (byte) content;
        frames[content].set(positions.size());
        positions.add(position);
        chunks[content].add(header);
        successors[previous] = content;
        previous = content;
    }

    /** The index of the frame's content. */
    private int content(long position) {
        long frameType = header.get(Frame.TYPE);
        if (frameType == Frame.SESSION_BEGIN) return Content.SESSION_BEGIN.index();
        if (frameType == Frame.SESSION_END) return Content.SESSION_END.index();
        if (frameType != Frame.CHUNK) return Content.UNKNOWN_FRAME.index();
        long length = Math.min(header.get(Frame.CONTENT_TYPE), TYPE_WORDS * Long.BYTES);
        boolean loaded = header.get(Frame.HEADER_LENGTH) == Frame.SIZE && header.filled == header.words.length;
        if (loaded && hasType(successors[previous], length)) return successors[previous];
        for (int content = 0; loaded && content < types.length; content++) {
            if (hasType(content, length)) return content;
        }
        MemorySegment type = file.asSlice(position + header.get(Frame.HEADER_LENGTH), length);
        int content = Content.ofType(new String(type.toArray(ValueLayout.JAVA_BYTE), ISO_8859_1))
                .index();
        if (loaded) {
            types[content] = Arrays.copyOfRange(header.words, Frame.WORDS - 1, header.words.length);
            types[content][0] = length;
        }
        return content;
    }

    /** Comparing words spares making a string for each of a million frames. */
    private boolean hasType(int content, long length) {
        long[] type = types[content];
        if (type == null || type[0] != length) return false;
        for (int i = 0; i * (long) Long.BYTES < length; i++) {
            long unused = Math.max(0, (i + 1L) * Long.BYTES - length) * Byte.SIZE;
            if ((header.words[Frame.WORDS + i] ^ type[1 + i]) << unused != 0) return false;
        }
        return true;
    }
}
