package dev.wavesmith.ireeprof;

import dev.wavesmith.base.InputException;
import java.lang.foreign.MemorySegment;

/**
 * Moves over the records of a {@link Slice}, and checks each one's lengths. Use {@link #next} alone, or {@link
 * #nextRecord} in a loop within one over {@link #nextFrame}. One thread uses it at a time.
 */
public final class Cursor extends Entry {
    public static final int LONGEST_RUN = 256;

    /** Small enough to stay in the first-level cache. */
    private static final int WINDOW_WORDS = 2048;

    private final Bundle bundle;
    private Slice slice;
    private int recordWords;
    private long payloadEnd;
    private long end;
    private int runSize;
    private int runAt;
    private long runPosition;

    Cursor(Bundle bundle, Slice slice) {
        super(bundle.file(), new long[Frame.WORDS + WINDOW_WORDS]);
        this.bundle = bundle;
        this.slice = slice;
        this.frame = slice.firstFrame() - 1;
    }

    /** Starts again, before the first frame of {@code other}. */
    public Cursor over(Slice other) {
        slice = other;
        frame = other.firstFrame() - 1;
        end = 0;
        return this;
    }

    /** Moves to the next record, in this frame or a later one. */
    public boolean next() {
        while (!nextRecord()) {
            if (!nextFrame()) return false;
        }
        return true;
    }

    /** Moves to the next frame, before its first record. */
    public boolean nextFrame() {
        int next = slice.frames().nextSetBit(frame + 1);
        if (next < 0 || next > slice.lastFrame()) return false;
        loadFrame(next);
        position = Math.max(position, slice.start());
        end = Math.min(end, slice.end());
        return true;
    }

    /** Whether the frame starts in this slice. A long chunk goes on over several. */
    public boolean startsFrame() {
        return framePosition >= slice.start();
    }

    /** Moves to the frame's next record. */
    public boolean nextRecord() {
        long next = position + length;
        if (next >= end) return false;
        position = next;
        if (length % Long.BYTES != 0) fill(recordWords);
        else if (length / Long.BYTES + recordWords > filled - at) fill(WINDOW_WORDS);
        else at += (int) (length / Long.BYTES);
        measure();
        return true;
    }

    /**
     * Moves to the first record of the frame's next run: records of one length that agree in the {@code same} fields.
     * Returns their number, or 0 at the frame's end. Use it in place of {@link #nextRecord}, and read the run with
     * {@link #column} and {@link #pick}.
     */
    public int nextRun(Field... same) {
        if (runSize > 0) pick(runSize - 1);
        runSize = 0;
        if (!nextRecord()) return 0;
        runAt = at;
        runPosition = position;
        long room = length % Long.BYTES != 0 ? 0 : Math.min(end - position, (long) (filled - at) * Long.BYTES);
        runSize = Math.clamp(room / length, 1, LONGEST_RUN);
        for (Field field : same) endRunAtChangeOf(field);
        endRunAtChangeOf(Layout.LENGTH);
        for (Layout.Tail tail : content.layout().tails()) endRunAtChangeOf(tail.count());
        return runSize;
    }

    /** Moves to one record of the run. */
    public Cursor pick(int index) {
        at = runAt + index * (int) (length / Long.BYTES);
        position = runPosition + index * length;
        return this;
    }

    /** Reads a field that is not signed or has 64 bits from each record of the run. */
    public void column(Field field, long[] values) {
        long[] from = words;
        int stride = (int) (length / Long.BYTES);
        int shift = field.offset() % Long.SIZE;
        long mask = -1L >>> -field.bits();
        for (int i = 0, word = runAt + field.offset() / Long.SIZE; i < runSize; i++, word += stride) {
            values[i] = (from[word] >>> shift) & mask;
        }
    }

    private void endRunAtChangeOf(Field field) {
        if (field.inFrame()) return;
        long[] from = words;
        int stride = (int) (length / Long.BYTES);
        int word = runAt + field.offset() / Long.SIZE;
        long mask = field.insert(0, -1);
        long first = from[word];
        int size = 1;
        while (size < runSize && ((from[word + size * stride] ^ first) & mask) == 0) size++;
        runSize = size;
    }

    /** Moves to a record that was at {@link #position} before. The walk over the slice cannot go on from there. */
    public Cursor seek(long recordPosition) {
        if (recordPosition < framePosition || recordPosition >= payloadEnd) loadFrame(bundle.frameAt(recordPosition));
        position = recordPosition;
        fill(recordWords);
        measure();
        return this;
    }

    private void loadFrame(int index) {
        frame = index;
        framePosition = bundle.framePosition(index);
        content = bundle.content(index);
        recordWords = content.layout().size() / Long.BYTES;
        MemorySegment.copy(file, WORD, framePosition, words, 0, Frame.WORDS);
        payloadEnd = framePosition + get(Frame.LENGTH);
        position = payloadEnd - get(Frame.PAYLOAD_LENGTH);
        end = content.hasRecords() ? payloadEnd : position;
        length = 0;
        runSize = 0;
        at = Frame.WORDS;
        filled = Frame.WORDS;
    }

    private void fill(int wanted) {
        int count = (int) Math.min(wanted, (payloadEnd - position) / Long.BYTES);
        if (count < recordWords) throw damaged("is cut short");
        MemorySegment.copy(file, WORD, position, words, Frame.WORDS, count);
        at = Frame.WORDS;
        filled = Frame.WORDS + count;
    }

    private void measure() {
        length = Integer.toUnsignedLong((int) words[at]);
        if (length < (long) recordWords * Long.BYTES || length > payloadEnd - position) {
            throw damaged("has the impossible length " + length);
        }
        if (content.layout().tails().length > 0) measureTails();
    }

    private void measureTails() {
        if (content == Content.EXECUTABLE_TRACES) {
            // A trace may exceed 4 GiB, so the record's own length leaves it out.
            if (tailSize() != 0) throw damaged("has the impossible length " + length);
            length = payloadEnd - position;
        }
        long stated = 0;
        for (Layout.Tail tail : content.layout().tails()) stated += get(tail.count()) * tail.unit();
        if (stated != tailSize()) throw damaged("does not hold the data that it announces");
    }

    private InputException damaged(String fault) {
        return bundle.error("is damaged: the " + content.label() + " record at byte " + position + " " + fault);
    }
}
