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
        makeRoom();
    }

    void stalls(long time) {
        stallTime = time;
        if (keepsStates) enter(WaveState.STALL, time);
    }

    void issues(long time) {
        push(time, PENDING, stallTime == NEVER ? 0 : time - stallTime, 0);
        stallTime = NEVER;
        if (keepsStates) enter(WaveState.EXEC, time);
    }

    /** An immediate reaches back to the end of the instruction before it. */
    void waits(long time) {
        long start = time;
        int last = size() - 1;
        if (last >= 0 && categoryCode(last) != PENDING) {
            start = Math.min(time, Math.max(Math.max(messageTime, lossEnd), time - endBy(last, time)));
        }
        long cycles = time - start + TICK;
        pushClassified(start, IMMED, cycles, cycles);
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
        long issue = time(index);
        long gap = index == 0 ? issue : endBy(index - 1, issue);
        int newPhase = phase + overlaps(gap);
        int delay = (((newPhase + simd) & (TICK - 1)) + Gfx9Ops.delay(op)) & -TICK;
        long stall = Math.min(stall(index), Math.max(gap, 0));
        set(index, issue - stall, Gfx9Ops.category(op), stall, stall + TICK + Math.max(time - issue - delay, 0));
        oldest = nextPending(index + 1);
        return newPhase;
    }

    /** Whether {@link #classify} alone deals with an INST token of this class. */
    boolean expects(int op) {
        return oldest < size() && Gfx9Ops.isPlain(op);
    }

    /** Like {@link #classify}, for any class and at any time. */
    int classifyAny(long time, int op, int phase) {
        int index = oldest;
        if (mode != Mode.RUNNING || index == size()) {
            if (mode == Mode.AWAITING_PC && op == Gfx9Ops.SET_PC) resume(time);
            return phase;
        }
        if (Gfx9Ops.category(op) == PENDING) {
            int newPhase = phase + overlaps(index == 0 ? 0 : endBy(index - 1, time(index)));
            dropOldest(time, op);
            return newPhase;
        }
        if (op == Gfx9Ops.SET_PC) anchors().add(index + 1, Anchors.UNKNOWN);
        if (op == Gfx9Ops.TRAP) mode = Mode.AWAITING_PC;
        return classify(time, op, phase);
    }

    /** 1 if the oldest pending record, {@code gap} after the one before, begins before the last but one ends; else 0. */
    private int overlaps(long gap) {
        int younger = size() - 1 - oldest;
        // Without a branch: (younger == 0 && gap < 0) || younger >= 2.
        return (((younger - 1) & (int) (gap >> 32)) | (1 - younger)) >>> 31;
    }

    /** The hardware announces each half of a context switch with a wave start. */
    void switchContext(long time) {
        if (mode == Mode.SAVE_REQUESTED) {
            contexts++;
            pushClassified(time, CONTEXT, 0, TICK);
            mode = Mode.SAVED;
        } else if (mode == Mode.SAVED) {
            mode = Mode.AWAITING_PC;
        }
    }

    /** The last message is {@code s_endpgm}, which lasts from the instruction before it. */
    void complete(long time) {
        long start = lastEnd(Long.MAX_VALUE);
        if (messageTime >= start) {
            boolean stalled = stallTime >= start;
            if (stalled) start = stallTime;
            long cycles = messageTime + TICK - start;
            push(start, MESSAGE, stalled ? messageTime - start : 0, cycles);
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
    void losePackets(long time) {
        while (oldest < size()) removeOldest();
        stallTime = NEVER;
        super.losePackets(time);
    }

    @Override
    void recordsSent(int count) {
        oldest = nextPending(Math.max(oldest - count, 0));
    }

    private void pushClassified(long time, int category, long stall, long duration) {
        push(time, category, stall, duration);
        if (oldest == size() - 1) oldest++;
    }

    private int nextPending(int from) {
        int index = from;
        while (index < size() && categoryCode(index) != PENDING) index++;
        return index;
    }

    /** Cuts a record short if it reaches past {@code limit}. Returns the cycles by which it ended before that. */
    private long endBy(int index, long limit) {
        long gap = limit - end(index);
        shorten(index, Math.max(-gap, 0));
        return gap;
    }

    /** Removes a record of a class that makes none. A stall before it counts for the next instruction. */
    private void dropOldest(long time, int op) {
        long issue = time(oldest);
        int stalled = stall(oldest);
        if (op == Gfx9Ops.MESSAGE) messageTime = issue;
        else if (Gfx9Ops.replayed(op) >= 0) stretchReplayed(Gfx9Ops.category(Gfx9Ops.replayed(op)), time + TICK);
        removeOldest();
        if (stalled == 0) return;
        if (oldest == size()) stallTime = Math.max(stallTime, issue - stalled);
        else if (stall(oldest) == 0) setCycles(oldest, time(oldest) - issue + stalled, 0);
    }

    private void removeOldest() {
        remove(oldest);
        anchors().recordRemoved(oldest);
        oldest = nextPending(oldest);
    }

    /** A replay counts as a stall of the memory instruction that it repeats. */
    private void stretchReplayed(int category, long end) {
        int index = oldest - 1;
        while (index >= 0 && categoryCode(index) != category) index--;
        if (index < 0) return;
        long more = Math.max(end - end(index), 0);
        setCycles(index, stall(index) + more, duration(index) + more);
    }

    private void resume(long time) {
        mode = Mode.RUNNING;
        while (oldest < size()) removeOldest();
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
