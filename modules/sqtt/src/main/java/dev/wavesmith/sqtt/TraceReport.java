package dev.wavesmith.sqtt;

import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one trace held, and what in it was lost or not understood. */
public final class TraceReport {
    /** The things that are counted. */
    public enum Count {
        /** Waves that started anywhere on the shader engine. */
        LAUNCHED_WAVES,
        /** Waves anywhere on the shader engine that are still running when the trace ends. */
        OPEN_WAVES,
        /** Waves on the traced unit. */
        WAVES,
        /** Traced waves whose end is not in the trace. */
        INCOMPLETE_WAVES,
        /** Traced waves during whose life packets were lost. */
        LOSSY_WAVES,
        /** Waves of a decoded folder whose file is absent or damaged. */
        UNREADABLE_WAVES,
        RECORDS,
        /** Records without an address, because their wave's code is not at hand. */
        RECORDS_WITHOUT_CODE,
        /** Records without an address, because the stitcher had lost its place. */
        RECORDS_LOST,
        /** Times that the code and the trace disagreed. */
        MISMATCHES,
        PACKET_LOSSES,
        /** Instruction tokens of waves whose start is not in the trace. */
        ORPHAN_TOKENS,
        /** Tokens that no hardware writes. */
        INVALID_TOKENS,
        /** 1 if the trace ends inside a token. */
        CUT_TOKENS,
        /** 1 if our encoder made the trace, and no GPU. */
        SYNTHETIC,
        /** The time of the last token. */
        CYCLES,
        /** The realtime clock's frequency, if the capture tool recorded it. */
        REALTIME_HZ
    }

    /** The trace has a record of category {@code found} where the code has {@code expected}. */
    public record Mismatch(TracedKernel kernel, Site expected, Category found) {}

    /** A compute unit and one of its SIMDs. */
    public record Unit(int cu, int simd) {}

    private static final int MOST_ADDRESSES = 16;

    private final long[] counts = new long[Count.values().length];
    private final Set<Address> missingCode = new LinkedHashSet<>();
    private @Nullable Mismatch firstMismatch;
    private @Nullable Unit busyUnit;

    public long get(Count count) {
        return counts[count.ordinal()];
    }

    /** The entry addresses of the first few kernels that left records but whose code is not at hand. */
    public Set<Address> missingCode() {
        return missingCode;
    }

    public @Nullable Mismatch firstMismatch() {
        return firstMismatch;
    }

    /** Where a wave was launched, if any was: a unit that would be worth tracing. */
    public @Nullable Unit busyUnit() {
        return busyUnit;
    }

    public void countLaunch(int cu, int simd) {
        add(Count.LAUNCHED_WAVES, 1);
        if (busyUnit == null || cu < busyUnit.cu) busyUnit = new Unit(cu, simd);
    }

    public void add(Count count, long more) {
        counts[count.ordinal()] += more;
    }

    public void countWave(WaveEnd end) {
        add(Count.WAVES, 1);
        if (!end.complete()) add(Count.INCOMPLETE_WAVES, 1);
        if (end.lossy()) add(Count.LOSSY_WAVES, 1);
    }

    public void addMissingCode(Address entry, int records) {
        add(Count.RECORDS_WITHOUT_CODE, records);
        if (records > 0 && missingCode.size() < MOST_ADDRESSES) missingCode.add(entry);
    }

    public void addMismatch(Mismatch mismatch) {
        add(Count.MISMATCHES, 1);
        if (firstMismatch == null) firstMismatch = mismatch;
    }
}
