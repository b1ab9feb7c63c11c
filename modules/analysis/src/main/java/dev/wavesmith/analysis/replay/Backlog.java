package dev.wavesmith.analysis.replay;

import dev.wavesmith.capture.Trace;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The parts of one unit's waves between their first reading and their second. */
final class Backlog {
    // A wave that hardly issues holds the horizon back. Past these limits, the others are read without it.
    private static final int MOST_RECORDS = 1 << 20;
    private static final int MOST_PARTS = 1 << 13;

    /** With fewer parts it is not worth asking for the horizon. */
    private static final int FEWEST_PARTS = 8;

    /** The waves of one barrier go on a little apart, and a gap after a barrier belongs to it. */
    private static final int MARGIN = 256;

    private static final class Part {
        final WaveReplay wave;
        final Records records;

        @Nullable
        WaveEnd end;

        Part(WaveReplay wave, Records records) {
            this.wave = wave;
            this.records = records;
        }

        long lastCycle() {
            return records.end(records.size() - 1);
        }
    }

    private final Trace trace;
    private final Horizon horizon;
    private final Timeline[] timelines = new Timeline[Resources.SIMDS];
    private final Meetings meetings = new Meetings();
    private final ArrayDeque<Part> parts = new ArrayDeque<>();
    private final ArrayDeque<Records> spareRecords = new ArrayDeque<>();
    private int recordCount;

    // By the place of a wave. Waves of one place are read one after the other, so they can share their counters.
    private final @Nullable Part[] latest = new Part[Wave.PLACES];
    private final InFlight[] counters = new InFlight[Wave.PLACES];
    private final long[] lastBegin = new long[Wave.PLACES];

    Backlog(Trace trace, Horizon horizon) {
        this.trace = trace;
        this.horizon = horizon;
        Arrays.fill(lastBegin, Long.MIN_VALUE);
    }

    /** Whether a wave shows that the clock has started again, as it does where traces were joined. */
    boolean restartsClock(Wave wave) {
        return wave.begin() <= lastBegin[wave.place()];
    }

    void add(Wave wave, KernelTally kernel, Records records) {
        Part before = latest[wave.place()];
        WaveReplay replay = before == null ? begin(wave, kernel) : before.wave;
        horizon.reach(wave, records.time(0));
        if (parts.size() >= FEWEST_PARTS) readWhatIsDue(records.time(0));

        Records copy = spareRecords.isEmpty() ? new Records() : spareRecords.pop();
        copy.resize(records.size());
        records.copy(0, copy, 0, records.size());
        replay.preview.read(copy);
        Part part = new Part(replay, copy);
        parts.add(part);
        recordCount += copy.size();
        latest[wave.place()] = part;
        horizon.reach(wave, part.lastCycle());
    }

    void end(Wave wave, WaveEnd end) {
        Part part = latest[wave.place()];
        if (part == null) return;
        latest[wave.place()] = null;
        if (part.end == null && isWaiting(part)) part.end = end;
        else finish(part.wave, end);
    }

    /** Reads what is left, and forgets the time. */
    void drain() {
        while (!parts.isEmpty()) readOldest();
        Arrays.fill(lastBegin, Long.MIN_VALUE);
        for (Timeline timeline : timelines) {
            if (timeline != null) timeline.clear();
        }
    }

    private void readWhatIsDue(long now) {
        long settled = horizon.time() - MARGIN;
        while (!parts.isEmpty()) {
            Part oldest = parts.element();
            boolean mustGo = recordCount > MOST_RECORDS
                    || parts.size() > MOST_PARTS
                    || oldest.records.time(0) < now - Timeline.MEMORY / 2;
            if (!mustGo && oldest.lastCycle() > settled) return;
            readOldest();
        }
    }

    private boolean isWaiting(Part part) {
        return part.equals(parts.peekLast()) || parts.contains(part);
    }

    private WaveReplay begin(Wave wave, KernelTally kernel) {
        lastBegin[wave.place()] = wave.begin();
        if (timelines[wave.simd()] == null) timelines[wave.simd()] = new Timeline();
        if (counters[wave.place()] == null) counters[wave.place()] = new InFlight();
        return new WaveReplay(wave, kernel, timelines[wave.simd()], meetings, counters[wave.place()]);
    }

    private void readOldest() {
        Part part = parts.remove();
        WaveEnd end = part.end;
        if (end != null) cutAt(part.records, end.time());
        part.wave.read(part.records, end != null && end.complete());
        if (end != null) finish(part.wave, end);
        recordCount -= part.records.size();
        if (spareRecords.size() < Wave.PLACES) spareRecords.push(part.records);
    }

    private void finish(WaveReplay wave, WaveEnd end) {
        wave.end(end, trace.dispatch(), trace.engine());
        wave.inFlight().clear();
    }

    /** A record's least duration may reach past the wave's end. */
    private static void cutAt(Records records, long end) {
        for (int i = records.size() - 1; i >= 0 && records.end(i) > end; i--) {
            long duration = Math.max(end - records.time(i), 0);
            records.setCycles(i, Math.min(records.stall(i), duration), duration);
        }
    }
}
