package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.WaveState;

/** A wave on gfx10 or later. One token makes one record; a WAVE_READY before it starts its stall. */
final class RdnaWave extends OpenWave {
    private static final long NEVER = Long.MIN_VALUE;
    private static final long NOT_STALLED = Long.MAX_VALUE;
    private static final long REPLAYING = Long.MAX_VALUE;

    /** Whether the wave is in the trap handler, whose instructions are not its own. */
    private boolean trapped;

    private boolean scaleLoaded;

    private long stallStart = NOT_STALLED;
    /** Up to the end of a replay, the wave's stall is the replay's. */
    private long replayTime = NEVER;

    private long endTime = NEVER;

    RdnaWave(WaveBuilder builder, WaveStart start) {
        super(builder, start);
    }

    void ready(long time) {
        if (time <= replayTime) return;
        stallStart = Math.max(time, since);
        if (keepsStates) enter(WaveState.STALL, time);
    }

    void issues(long time, int category, int cycles) {
        long stall = Math.max(time - stallStart, 0);
        push(time - stall, category, stall, stall + cycles);
        stallStart = NOT_STALLED;
        if (keepsStates) enter(WaveState.EXEC, time);
    }

    /** An immediate reaches back to the end of the instruction before it. */
    void waits(long time) {
        long start = Math.min(time, Math.max(lastEnd(time), lossEnd));
        push(start, IMMED, time - start, time - start + 1);
        stallStart = NOT_STALLED;
        if (keepsStates) {
            enter(WaveState.WAIT, start);
            enter(WaveState.EXEC, time + 1);
        }
        since = Math.max(since, time + 1);
    }

    /** Like {@link #issues}, in whatever condition the wave is. */
    void issuesAny(long time, int category, int cycles) {
        if (trapped) return;
        makeRoom();
        int scaleCycles = scaleLoaded ? 1 : 0;
        scaleLoaded = false;
        issues(time - scaleCycles, category, cycles + scaleCycles);
        if (replayTime == REPLAYING) replayTime = time;
    }

    /** Like {@link #waits}, in whatever condition the wave is. */
    void waitsAny(long time) {
        if (trapped) return;
        makeRoom();
        waits(time);
        if (scaleLoaded || replayTime == REPLAYING) needsCare();
    }

    /** The next instruction starts a cycle early, with the loading of its scales. */
    void loadScale() {
        scaleLoaded = true;
        needsCare();
    }

    @Override
    void losePackets(long time) {
        stallStart = NOT_STALLED;
        super.losePackets(time);
    }

    boolean isTrapped() {
        return trapped;
    }

    void suspend() {
        trapped = true;
        needsCare();
    }

    void trap(long time) {
        makeRoom();
        int last = size() - 1;
        if (!trapped || last < 0 || categoryCode(last) != CONTEXT) push(time, CONTEXT, 0, 1);
        suspend();
    }

    void resume(long time) {
        trapped = false;
        returnFromTrap(time + 1);
    }

    /** Takes back the memory instruction that faulted and the waits after it, which will all be issued again. */
    void replay() {
        int count = size();
        while (count > 0 && categoryCode(count - 1) == IMMED) count--;
        if (count > 0) {
            rewindTo(time(count - 1) - 1);
            Category category = category(count - 1);
            if (category == Category.VMEM || category == Category.LDS || category == Category.SMEM) count--;
        }
        resize(count);
        state = WaveState.STALL;
        stallStart = since;
        replayTime = REPLAYING;
        needsCare();
    }

    /** {@code s_endpgm} has no token, and takes the time that is left. */
    void complete(long time) {
        makeRoom();
        enter(WaveState.IDLE, time);
        long start = lastEnd(time);
        if (start < time && !trapped) push(start, MESSAGE, 0, time - start);
        endTime = time;
        needsCare();
    }

    boolean hasEnded() {
        return endTime != NEVER;
    }

    void send() {
        if (hasEnded()) sendLastPart(endTime, true);
        else abandon();
    }

    private void rewindTo(long time) {
        States runs = states();
        while (runs.size() > 0 && since - runs.cycles(runs.size() - 1) > time) {
            since -= runs.cycles(runs.size() - 1);
            runs.truncate(runs.size() - 1);
        }
        runs.shortenLast(since - time);
        since = time;
    }

    private void enter(WaveState next, long time) {
        if (keepsStates && time > since) states().extend(state, time - since);
        since = Math.max(since, time);
        state = next;
    }
}
