package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.token.Bits;
import org.jspecify.annotations.Nullable;

/** Reads the capture tool's records in USERDATA2: where code objects lie, and two facts about the device. */
public final class UserData {
    /** "\0ROC": the tool's records follow. */
    public static final int ENABLE = 0x434F5200;

    /** "WSYN": the trace was generated. Other readers pass over the word. */
    public static final int SYNTHETIC = 0x4E595357;

    // A header word. The opcode of a code object's record announces one word of payload.
    public static final Bits OPCODE = new Bits(0, 0xFF);
    public static final Bits TYPE = new Bits(8, 0xF);
    public static final Bits VALUE = new Bits(12, 0xFFFFF);
    public static final int CODE_OBJECT = 4;
    public static final int DEVICE_FACT = 6;

    // The payload of a commit.
    public static final Bits UNLOAD = new Bits(0, 1);
    public static final Bits BEFORE_TRACE = new Bits(1, 1);
    public static final Bits SHORT_ID = new Bits(2, 0x3FFFFFFF);

    /** The words of a code object's record, by their type. */
    public enum Part {
        COMMIT,
        SIZE_LOW,
        ADDRESS_LOW,
        ADDRESS_HIGH,
        SIZE_HIGH,
        ID_LOW,
        ID_HIGH
    }

    /** A code object was loaded or unloaded. One that was there before the trace began may be announced late. */
    record Change(Load load, boolean loaded, boolean beforeTrace) {}

    private static final int REALTIME_KHZ = 0;
    private static final int COUNTER_INTERVAL = 1;
    private static final Part[] PARTS = Part.values();

    private final long[][] parts = new long[RegisterWrite.QUEUES][PARTS.length];
    private @Nullable Part awaited;
    private boolean enabled;
    private boolean synthetic;
    private long realtimeHz;
    private int counterInterval;

    /** Load records count even without {@link #ENABLE}, which some tools wrote to only some of the engines. */
    @Nullable
    Change accept(RegisterWrite write) {
        if (write.register() != RegisterWrite.USERDATA2) return null;
        long word = Integer.toUnsignedLong(write.data());
        Part part = awaited;
        awaited = null;
        if (part == Part.COMMIT) return commit(parts[write.queue()], word);
        if (part != null) parts[write.queue()][part.ordinal()] = word;
        else header(word);
        return null;
    }

    boolean isEnabled() {
        return enabled;
    }

    boolean isSynthetic() {
        return synthetic;
    }

    long realtimeHz() {
        return realtimeHz;
    }

    /** The cycles between two samples of the performance counters, or 0 if unknown. */
    int counterInterval() {
        return counterInterval;
    }

    private void header(long word) {
        int type = TYPE.of(word);
        if (word == ENABLE) {
            enabled = true;
        } else if (word == SYNTHETIC) {
            synthetic = true;
        } else if (OPCODE.of(word) == CODE_OBJECT && !VALUE.isSet(word) && type < PARTS.length) {
            awaited = PARTS[type];
        } else if (OPCODE.of(word) == DEVICE_FACT && enabled) {
            if (type == REALTIME_KHZ) realtimeHz = 1000 * VALUE.longOf(word);
            if (type == COUNTER_INTERVAL) counterInterval = VALUE.of(word);
        }
    }

    private static Change commit(long[] words, long commit) {
        long id = SHORT_ID.isSet(commit) ? SHORT_ID.longOf(commit) : joined(words, Part.ID_HIGH, Part.ID_LOW);
        long sizeLow = words[Part.SIZE_LOW.ordinal()];
        // rocprofv2 wrote the low word of the size twice.
        long size = words[Part.SIZE_HIGH.ordinal()] == sizeLow ? sizeLow : joined(words, Part.SIZE_HIGH, Part.SIZE_LOW);
        Load load = new Load(id, joined(words, Part.ADDRESS_HIGH, Part.ADDRESS_LOW), size);
        return new Change(load, !UNLOAD.isSet(commit), BEFORE_TRACE.isSet(commit));
    }

    private static long joined(long[] words, Part high, Part low) {
        return words[high.ordinal()] << Integer.SIZE | words[low.ordinal()];
    }
}
