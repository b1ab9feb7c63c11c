package dev.wavesmith.ireeprof;

import dev.wavesmith.base.Unsigned;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** One record and the frame that holds it. */
public sealed class Entry permits Cursor {
    static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    final MemorySegment file;
    /**
     * The frame's header, and then part of its payload. Reading a copy in an array is quick from the first call, while
     * a segment is quick only once the JIT compiler has finished.
     */
    final long[] words;

    int filled;
    /** The index in {@link #words} of the record's first word. */
    int at;

    Content content = Content.UNKNOWN_FRAME;
    int frame;
    long framePosition;
    long position;
    long length;

    Entry(MemorySegment file, long[] words) {
        this.file = file;
        this.words = words;
    }

    public final long get(Field field) {
        return field.extract(words[(field.inFrame() ? 0 : at) + (field.offset() >>> 6)]);
    }

    public final boolean is(Field flag) {
        return get(flag) != 0;
    }

    public final Name label(Field code) {
        return code.label(get(code));
    }

    /** The text whose length {@code field} holds. */
    public final Name text(Field field) {
        Layout layout = field.inFrame() ? Frame.LAYOUT : content.layout();
        long start = field.inFrame() ? framePosition + get(Frame.HEADER_LENGTH) : position + layout.size();
        for (Layout.Tail tail : layout.tails()) {
            if (tail.count().offset() < field.offset()) start += get(tail.count());
        }
        return new Name(file.asSlice(start, get(field)).toArray(ValueLayout.JAVA_BYTE));
    }

    /** The bytes after the record's fixed part. */
    public final MemorySegment tail() {
        return file.asSlice(position + content.layout().size(), tailSize());
    }

    public final long tailSize() {
        return length - content.layout().size();
    }

    public final long tailWord(int index) {
        int word = content.layout().size() / Long.BYTES + index;
        return word < filled - at ? words[at + word] : file.get(WORD, position + (long) word * Long.BYTES);
    }

    /** The sum of some words after the record's fixed part, each taken as an unsigned number, from first to last. */
    public final double tailSum(int first, int count) {
        long from = (long) at + content.layout().size() / Long.BYTES + first;
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += Unsigned.toDouble(from < filled - i ? words[(int) from + i] : tailWord(first + i));
        return sum;
    }

    public final Content content() {
        return content;
    }

    /** The frame's number, counted from 0. */
    public final int frame() {
        return frame;
    }

    /** Where the record starts in the file; see {@link Cursor#seek}. */
    public final long position() {
        return position;
    }

    /** The bytes that the record takes in the file. */
    public final long length() {
        return length;
    }

    /** A copy that stays as it is when a cursor moves on. */
    public final Entry snapshot() {
        int size = content.hasRecords() ? content.layout().size() / Long.BYTES : 0;
        Entry copy = new Entry(file, new long[Frame.WORDS + size]);
        System.arraycopy(words, 0, copy.words, 0, Frame.WORDS);
        System.arraycopy(words, at, copy.words, Frame.WORDS, size);
        copy.filled = copy.words.length;
        copy.at = Frame.WORDS;
        copy.content = content;
        copy.frame = frame;
        copy.framePosition = framePosition;
        copy.position = position;
        copy.length = length;
        return copy;
    }
}
