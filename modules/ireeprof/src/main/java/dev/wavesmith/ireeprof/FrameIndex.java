package dev.wavesmith.ireeprof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.base.LongList;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The result of one walk over a bundle's frames: where each lies, what it holds, and why the walk ended. */
final class FrameIndex {
    private static final int LONGEST_TYPE = 128;

    final LongList positions = new LongList();
    final Map<Content, Chunks> chunks = new EnumMap<>(Content.class);
    byte[] contents = new byte[64];
    /** What is wrong with the frame at which the walk stopped, if anything. */
    @Nullable
    String damage;

    private final MemorySegment file;
    private final Entry header;
    private final byte[] type = new byte[LONGEST_TYPE];

    /** @param finishedLength the file's length when a session last ended, or 0 if none did */
    FrameIndex(MemorySegment file, long start, long finishedLength) {
        this.file = file;
        this.header = new Entry(file, new long[Frame.WORDS]);
        for (Content content : Content.values()) chunks.put(content, new Chunks());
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
        return Objects.requireNonNull(chunks.get(content));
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
            position += header.get(Frame.LENGTH);
        }
        return position;
    }

    /** Whether the writer died in this frame, or before it in a file that was filled with zeros in advance. */
    private boolean isCutAt(long position) {
        long left = file.byteSize() - position;
        return left < Frame.SIZE
                || Arrays.equals(header.words, new long[Frame.WORDS])
                || (header.get(Frame.LENGTH) > left && lengthsAgree());
    }

    /** Whether a session that never ended wrote past the length that an earlier one left in the header. */
    private boolean goesOnAt(long position) {
        return read(position, file.byteSize()) == null
                && (openSessions() > 0 || header.get(Frame.TYPE) == Frame.SESSION_BEGIN);
    }

    private @Nullable String read(long position, long end) {
        if (end - position < Frame.SIZE) return "is cut short";
        MemorySegment.copy(file, Entry.WORD, position, header.words, 0, Frame.WORDS);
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
        Content content = content(position);
        if (positions.size() == contents.length) contents = Arrays.copyOf(contents, 2 * contents.length);
        contents[positions.size()] = (byte) content.index();
        positions.add(position);
        chunks(content).add(header);
    }

    private Content content(long position) {
        long frameType = header.get(Frame.TYPE);
        if (frameType == Frame.SESSION_BEGIN) return Content.SESSION_BEGIN;
        if (frameType == Frame.SESSION_END) return Content.SESSION_END;
        if (frameType != Frame.CHUNK) return Content.UNKNOWN_FRAME;
        int length = (int) Math.min(header.get(Frame.CONTENT_TYPE), LONGEST_TYPE);
        MemorySegment.copy(file, ValueLayout.JAVA_BYTE, position + header.get(Frame.HEADER_LENGTH), type, 0, length);
        return Content.ofType(new String(type, 0, length, ISO_8859_1));
    }
}
