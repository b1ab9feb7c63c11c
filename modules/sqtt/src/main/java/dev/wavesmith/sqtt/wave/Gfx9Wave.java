package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.WaveState;

/**
 * A gfx9 wave. An ISSUE token opens a record, which stays pending until an INST token gives its class; they are served
 * oldest first. A pending record holds its issue time, and as its stall the cycles since the last stall before it.
 */
final class Gfx9Wave extends OpenWave {
    /** Where a wave is in a trap or a context switch. Its tokens count only while it is running. */
    enum Mode {
        RUNNING,
        SAVE_REQUESTED,
        SAVED,
        AWAITING_PC
    }

    private static final int TICK = 4;
    private static final int PENDING = Category.NONE.code();
    private static final long NEVER = Long.MIN_VALUE / 2;

    private final int simd;

    Mode mode = Mode.RUNNING;

    /** The oldest pending record, or the number of records if none is pending. */
    private int oldest;

    private long stallTime = NEVER;
    /** A message makes no record: it is a barrier's entry, which the IMMED after it covers, or the wave's end. */
    private long messageTime = NEVER;

    Gfx9Wave(WaveBuilder builder, WaveStart start) {
        super(builder, start);
        simd = start.simd();
    }

    void stall(long time) {
        stallTime = time;
        if (keepsStates) enter(WaveState.STALL, time);
    }

    void issue(long time) {
        append(time, PENDING, stallTime == NEVER ? 0 : time - stallTime, 0);
        stallTime = NEVER;
        if (keepsStates) enter(WaveState.EXEC, time);
    }

    /** An immediate reaches back to the end of the instruction before it. */
    void immediate(long time) {
        long start = time;
        int last = records.size() - 1;
        if (last >= 0 && records.categoryCode(last) != PENDING) {
            start = Math.min(time, Math.max(messageTime, endBy(last, time)));
        }
        long cycles = time - start + TICK;
        appendClassified(start, IMMED, cycles, cycles);
        if (keepsStates) {
            enter(WaveState.EXEC, start);
            states().add(WaveState.WAIT, cycles);
            since = start + cycles;
        }
    }

    /**
     * Gives the oldest pending record its class.
     *
     * <p>Each SIMD issues in its own cycle of the four in a tick, and a class's token trails the issue by a fixed
     * delay, so the token may fall in a later tick without the instruction having taken longer. Which cycle is whose
     * is not in the trace. It is guessed for the whole unit, and the guess moves on whenever it makes two
     * instructions overlap.
     *
     * @return the new guess
     */
    int classify(long time, int op, int phase) {
        int index = oldest;
        int count = records.size();
        if (mode != Mode.RUNNING || index == count) {
            if (mode == Mode.AWAITING_PC && op == Gfx9Ops.SET_PC) resume(time);
            return phase;
        }
        long issue = records.time(index);
        if (count >= 2 && issue < records.end(count - 2)) phase++;
        long previousEnd = index == 0 ? 0 : endBy(index - 1, issue);
        int category = Gfx9Ops.category(op);
        if (category == PENDING) {
            dropOldest(time, op);
            return phase;
        }
        int delay = (((phase + simd) & (TICK - 1)) + Gfx9Ops.delay(op)) & -TICK;
        long end = issue + TICK + Math.max(time - issue - delay, 0);
        int stalled = records.stall(index);
        long start = stalled == 0 ? issue : Math.max(issue - stalled, previousEnd);
        records.set(index, start, category, Math.max(issue - start, 0), Math.max(end - start, TICK));
        oldest = nextPending(index + 1);
        if (op == Gfx9Ops.SET_PC) anchors().add(index + 1, Anchors.UNKNOWN);
        if (op == Gfx9Ops.TRAP) mode = Mode.AWAITING_PC;
        return phase;
    }

    /** The hardware announces each half of a context switch with a wave start. */
    void switchContext(long time) {
        if (mode == Mode.SAVE_REQUESTED) {
            contexts++;
            appendClassified(time, CONTEXT, 0, TICK);
            mode = Mode.SAVED;
        } else if (mode == Mode.SAVED) {
            mode = Mode.AWAITING_PC;
        }
    }

    /** The last message is {@code s_endpgm}, which lasts from the instruction before it. */
    void end(long time) {
        long start = lastEnd(Long.MAX_VALUE);
        if (messageTime >= start) {
            boolean stalled = stallTime >= start;
            if (stalled) start = stallTime;
            long cycles = messageTime + TICK - start;
            append(start, MESSAGE, stalled ? messageTime - start : 0, cycles);
            if (keepsStates) {
                states().shortenLast(since - start);
                states().add(stalled ? WaveState.STALL : WaveState.WAIT, cycles);
                since = start + cycles;
            }
        }
        if (keepsStates && time > since) states().add(WaveState.IDLE, time - since);
        sendLastPart(time, true);
    }

    /** The classes of the pending records may be among the lost packets, and later ones must not take their place. */
    @Override
    void losePackets() {
        while (oldest < records.size()) removeOldest();
        stallTime = NEVER;
        super.losePackets();
    }

    @Override
    void recordsSent(int count) {
        oldest = nextPending(Math.max(oldest - count, 0));
    }

    private void appendClassified(long time, int category, long stall, long duration) {
        append(time, category, stall, duration);
        if (oldest == records.size() - 1) oldest++;
    }

    private int nextPending(int from) {
        int index = from;
        while (index < records.size() && records.categoryCode(index) != PENDING) index++;
        return index;
    }

    /** Cuts a record short if it reaches past {@code limit}, and returns its end. */
    private long endBy(int index, long limit) {
        long end = records.end(index);
        if (end <= limit) return end;
        long duration = Math.max(limit - records.time(index), TICK);
        records.setCycles(index, Math.min(records.stall(index), duration), duration);
        return records.end(index);
    }

    /** Removes a record of a class that makes none. A stall before it counts for the next instruction. */
    private void dropOldest(long time, int op) {
        long issue = records.time(oldest);
        int stalled = records.stall(oldest);
        if (op == Gfx9Ops.MESSAGE) messageTime = issue;
        else if (Gfx9Ops.replayed(op) >= 0) stretchReplayed(Gfx9Ops.category(Gfx9Ops.replayed(op)), time + TICK);
        removeOldest();
        if (stalled == 0) return;
        if (oldest == records.size()) stallTime = Math.max(stallTime, issue - stalled);
        else if (records.stall(oldest) == 0) records.setCycles(oldest, records.time(oldest) - issue + stalled, 0);
    }

    private void removeOldest() {
        records.remove(oldest);
        anchors().recordRemoved(oldest);
        oldest = nextPending(oldest);
    }

    /** A replay counts as a stall of the memory instruction that it repeats. */
    private void stretchReplayed(int category, long end) {
        int index = oldest - 1;
        while (index >= 0 && records.categoryCode(index) != category) index--;
        if (index < 0) return;
        long more = Math.max(end - records.end(index), 0);
        records.setCycles(index, records.stall(index) + more, records.duration(index) + more);
    }

    private void resume(long time) {
        mode = Mode.RUNNING;
        while (oldest < records.size()) removeOldest();
        returnFromTrap(time + TICK);
    }

    private void enter(WaveState next, long time) {
        if (time > since) {
            states().extend(state, time - since);
            since = time;
        }
        state = next;
    }
}
