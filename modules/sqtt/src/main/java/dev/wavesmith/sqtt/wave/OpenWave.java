package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.WaveState;

/**
 * A wave whose records are still arriving. It holds only its latest ones, and sends the rest on in parts.
 *
 * <p>The builders' inner loops make no calls, so that their state stays in registers. Whatever would need one, such as
 * room for more records, they leave to the code around them.
 */
abstract sealed class OpenWave extends Records permits Gfx9Wave, RdnaWave {
    static final int IMMED = Category.IMMED.code();
    static final int MESSAGE = Category.MESSAGE.code();
    static final int CONTEXT = Category.CONTEXT.code();

    /** Later tokens may still change the latest records, and the stitcher looks ahead into them. */
    private static final int HELD_RECORDS = 128;

    private static final int PART_RECORDS = 2048;
    private static final int CYCLES_AFTER_CUT = 4;

    private final WaveBuilder builder;
    private WavePart part;
    private long latestSentEnd;
    private boolean lossy;
    private int room;

    final boolean keepsStates;
    int contexts;
    /** The state that has lasted since {@link #since}, and is not among the runs yet. */
    WaveState state = WaveState.IDLE;

    long since;
    /** No wait reaches back into the time whose packets were lost. */
    long lossEnd;

    OpenWave(WaveBuilder builder, WaveStart start) {
        this.builder = builder;
        this.keepsStates = builder.keepsStates;
        this.part = builder.newPart(start);
        this.since = start.time();
        trade(part.records());
    }

    final States states() {
        return part.states();
    }

    final Anchors anchors() {
        return part.anchors();
    }

    /** Whether {@link #makeRoom} must be called before the next record. */
    final boolean isFull() {
        return size() >= room;
    }

    final void makeRoom() {
        if (size() >= PART_RECORDS) sendSettledRecords();
        reserve(1);
        room = Math.min(capacity(), PART_RECORDS);
    }

    /** Keeps the wave out of its builder's inner loop, until {@link #makeRoom} is next called. */
    final void needsCare() {
        room = 0;
    }

    /** When the latest record ends, or {@code otherwise} if there is none. */
    final long lastEnd(long otherwise) {
        return size() == 0 ? otherwise : end(size() - 1);
    }

    /** Ends the time in the trap handler, if that is the latest record. The trace will say where the wave goes on. */
    final void returnFromTrap(long end) {
        int last = size() - 1;
        if (last >= 0 && categoryCode(last) == CONTEXT) {
            setCycles(last, 0, Math.max(duration(last), end - time(last)));
        }
        anchors().add(size(), Anchors.UNKNOWN);
    }

    final void jumpedTo(long pc) {
        if (pc != 0) anchors().supply(pc, size());
    }

    void losePackets(long time) {
        lossEnd = time;
        lossy = true;
        anchors().add(size(), Anchors.LOST);
    }

    final void sendLastPart(long endTime, boolean complete) {
        part.settled = size();
        part.end = new WaveEnd(endTime, complete, lossy, contexts);
        trade(part.records());
        builder.send(part);
    }

    /** Sends a wave whose end is not in the trace. */
    final void abandon() {
        long end = Math.max(latestSentEnd, part.start.time());
        for (int i = 0; i < size(); i++) end = Math.max(end, end(i) + CYCLES_AFTER_CUT);
        sendLastPart(end, false);
    }

    /** Called when the first {@code count} records have left, so that indices are that much lower. */
    void recordsSent(int count) {}

    private void sendSettledRecords() {
        int settled = size() - HELD_RECORDS;
        WavePart next = builder.newPart(part.start);
        next.records().resize(HELD_RECORDS);
        copy(settled, next.records(), 0, HELD_RECORDS);
        anchors().copyTail(settled, next.anchors());
        states().moveTail(runsEndingBy(time(settled - 1)), next.states());
        latestSentEnd = end(settled - 1);
        part.settled = settled;
        trade(part.records());
        trade(next.records());
        builder.send(part);
        part = next;
        recordsSent(settled);
    }

    /** The stitcher may still split the runs that reach into the held records. */
    private int runsEndingBy(long time) {
        States runs = states();
        int count = runs.size();
        long end = since;
        while (count > 0 && (count == runs.size() || end > time)) end -= runs.cycles(--count);
        return count;
    }
}
