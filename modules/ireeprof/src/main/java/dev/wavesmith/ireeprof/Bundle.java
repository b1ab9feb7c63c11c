package dev.wavesmith.ireeprof;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.MappedFile;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.base.Spool;
import dev.wavesmith.base.Texts;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A profile bundle, mapped into memory. It does not change, and any number of threads may read it. */
public final class Bundle {
    public static final String SUFFIX = ".ireeprof";

    /** "IRPF". */
    static final int MAGIC = 0x46505249;

    static final int MAJOR_VERSION = 1;
    static final int HEADER_SIZE = 24;

    private static final int LEAST_PARTS = 8;
    /** Long enough that merging its sum costs little. */
    private static final long LONGEST_PART = 8 << 20;

    private final String name;
    private final MemorySegment file;
    private final int minorVersion;
    private final long headerLength;
    private final FrameIndex index;

    /** Reads as many frames as are sound. Until {@link #verify} has passed, they may not be all. */
    public Bundle(String name, MemorySegment file) {
        this.name = name;
        this.file = file;
        if (file.byteSize() == 0) throw error("is empty; the profiled program may have ended before it wrote anything");
        if (!matches(file)) throw error("is not an IREE profile bundle: it does not start with IRPF");
        if (file.byteSize() < HEADER_SIZE) throw error("ends within its header");
        ByteBuffer header = file.asSlice(0, HEADER_SIZE).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        int major = header.position(Integer.BYTES).getChar();
        minorVersion = header.getChar();
        headerLength = Integer.toUnsignedLong(header.getInt());
        int flags = header.getInt();
        long finishedLength = header.getLong();
        if (major != MAJOR_VERSION) {
            throw error("has format version " + major + "." + minorVersion + "; only version 1 is known");
        }
        boolean lengthFits = finishedLength == 0 || finishedLength >= headerLength;
        if (flags != 0 || headerLength < HEADER_SIZE || headerLength > file.byteSize() || !lengthFits) {
            throw error("is damaged: its header is not valid");
        }
        if (finishedLength > file.byteSize()) {
            throw error("was finished at " + Texts.count(finishedLength, "byte") + " but has only "
                    + Texts.grouped(file.byteSize()) + "; copy it again");
        }
        index = new FrameIndex(file, headerLength, finishedLength);
    }

    /** Opens and verifies a file or a pipe. */
    public static Bundle open(Path path, Diagnostics diagnostics) {
        return new Bundle(path.toString(), Spool.map(path)).verify(diagnostics);
    }

    /** Whether {@code path} starts or is named as a bundle is. The name counts so that an error can say what is wrong. */
    public static boolean matches(Path path) {
        if (path.toString().toLowerCase(Locale.ROOT).endsWith(SUFFIX)) return !Files.isDirectory(path);
        return Files.isRegularFile(path) && matches(MappedFile.map(path));
    }

    /** Whether {@code data} starts as a bundle does. */
    public static boolean matches(MemorySegment data) {
        ValueLayout.OfInt magic = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
        return data.byteSize() >= Integer.BYTES && data.get(magic, 0) == MAGIC;
    }

    /** Refuses a damaged bundle, and warns of what an unfinished, failed or overflowing session lost. */
    public Bundle verify(Diagnostics diagnostics) {
        long end = framePosition(frameCount());
        if (index.damage != null) {
            throw error("is damaged: record " + frameCount() + ", at byte " + end + ", " + index.damage);
        }
        if (end < file.byteSize()) {
            diagnostics.warn(
                    name + ": the last " + Texts.count(file.byteSize() - end, "byte") + " hold no whole record;"
                            + " the " + Texts.count(frameCount(), "record") + " before them were read");
        }
        if (index.openSessions() > 0) {
            diagnostics.warn(name + ": " + Texts.count(index.openSessions(), "session") + " never ended, as after a"
                    + " crash; events since the last flush are missing");
        }
        for (Entry session : failedSessions()) {
            diagnostics.warn(name + ": session " + Long.toUnsignedString(session.get(Frame.SESSION)) + " ended with "
                    + session.label(Frame.STATUS));
        }
        Chunks all = chunks(Content.values());
        if (all.truncated() > 0 || all.allDropped() != 0) {
            diagnostics.warn(name + ": the writer dropped " + Texts.count(all.allDropped(), "record")
                    + ", so totals are too low; flush the profile more often");
        }
        return this;
    }

    public String name() {
        return name;
    }

    public int minorVersion() {
        return minorVersion;
    }

    public long headerLength() {
        return headerLength;
    }

    public int frameCount() {
        return index.positions.size() - 1;
    }

    public Content content(int frame) {
        return Content.ofIndex(index.contents[frame]);
    }

    public Chunks chunks(Content... contents) {
        Chunks sum = new Chunks();
        for (Content content : contents) sum.add(index.chunks(content));
        return sum;
    }

    public boolean has(Content... contents) {
        return chunks(contents).count() > 0;
    }

    /** The frames that end a session with a status other than OK. */
    public List<Entry> failedSessions() {
        List<Entry> failed = new ArrayList<>();
        for (Cursor end = cursor(Content.SESSION_END); end.nextFrame(); ) {
            if (end.is(Frame.STATUS)) failed.add(end.snapshot());
        }
        return failed;
    }

    /** Chooses the frames that hold one of {@code contents}. */
    public BitSet frames(Content... contents) {
        BitSet frames = new BitSet();
        for (Content content : contents) frames.or(index.frames(content));
        return frames;
    }

    public Cursor cursor(Content... contents) {
        return cursor(frames(contents));
    }

    public Cursor cursor(BitSet frames) {
        return cursor(new Slice(frames, 0, frameCount() - 1, 0, file.byteSize()));
    }

    public Cursor cursor(Slice slice) {
        return new Cursor(this, slice);
    }

    /** A copy of each record of one content, for the kinds of which there are few. */
    public List<Entry> entries(Content content) {
        List<Entry> entries = new ArrayList<>();
        for (Cursor record = cursor(content); record.next(); ) entries.add(record.snapshot());
        return entries;
    }

    /** The chosen frames in order, in slices of about {@code size} bytes. */
    public Iterable<Slice> slices(BitSet frames, long size) {
        return () -> new Slicer(this, frames, size);
    }

    /** Calls {@code chunk} with a cursor before the records of each frame that holds one of {@code contents}. */
    public void scan(Consumer<Cursor> chunk, Content... contents) {
        for (Cursor cursor = cursor(contents); cursor.nextFrame(); ) chunk.accept(cursor);
    }

    /**
     * A {@link #scan} on all cores. Each slice is added to a sum of its own, and {@code merge} gets the sums in the
     * order of the file, on the calling thread. So it is the first fault that is thrown, too.
     */
    public <S> void scanInParts(
            Supplier<S> create, BiConsumer<S, Cursor> chunk, Consumer<S> merge, Content... contents) {
        long size = Math.clamp(file.byteSize() / LEAST_PARTS, 1, LONGEST_PART);
        int threads =
                size < LONGEST_PART / LEAST_PARTS ? 1 : Runtime.getRuntime().availableProcessors();
        Function<Slice, S> add = slice -> {
            S sum = create.get();
            for (Cursor cursor = cursor(slice); cursor.nextFrame(); ) chunk.accept(sum, cursor);
            return sum;
        };
        Parallel.inOrder(slices(frames(contents), size), threads, add, merge);
    }

    /** An error whose message is this bundle's name and then {@code fault}. */
    public InputException error(String fault) {
        return new InputException(name + " " + fault);
    }

    MemorySegment file() {
        return file;
    }

    /** Where a frame starts; for {@link #frameCount}, where the last one ends. */
    long framePosition(int frame) {
        return index.positions.get(frame);
    }

    int frameAt(long position) {
        return index.positions.floorIndex(position);
    }
}
