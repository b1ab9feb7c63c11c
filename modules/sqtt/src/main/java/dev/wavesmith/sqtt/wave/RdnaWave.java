package dev.wavesmith.sqtt.wave;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.WaveState;

/** A wave on gfx10 or later. One token makes one record; a WAVE_READY before it starts its stall. */
final class RdnaWave extends OpenWave {
    private static final long NEVER = Long.MIN_VALUE;

    /** Whether the wave is in the trap handler, whose instructions are not its own. */
    boolean trapped;

    boolean scaleLoaded;

    private long replayTime = NEVER;
    private boolean replaying;
    private long endTime = NEVER;

    RdnaWave(WaveBuilder builder, WaveStart start) {
        super(builder, start);
    }

    void ready(long time) {
        if (time > replayTime && !replaying) enter(WaveState.STALL, time);
    }

    void issue(long time, int category, int cycles) {
        if (trapped) return;
        long start = state == WaveState.STALL ? Math.min(since, time) : time;
        append(start, category, time - start, time - start + cycles);
        enter(WaveState.EXEC, time);
        if (replaying) {
            replaying = false;
            replayTime = time;
        }
    }

    /** An immediate reaches back to the end of the instruction before it. */
    void immediate(long time) {
        if (trapped) return;
        long start = Math.min(time, lastEnd(time));
        append(start, IMMED, time - start, time - start + 1);
        enter(WaveState.WAIT, start);
        enter(WaveState.EXEC, time + 1);
    }

    void trap(long time) {
        int last = records.size() - 1;
        if (!trapped || last < 0 || records.categoryCode(last) != CONTEXT) append(time, CONTEXT, 0, 1);
        trapped = true;
    }

    void resume(long time) {
        trapped = false;
        returnFromTrap(time + 1);
    }

    /** Takes back the memory instruction that faulted and the waits after it, which will all be issued again. */
    void replay() {
        int count = records.size();
        while (count > 0 && records.categoryCode(count - 1) == IMMED) count--;
        if (count > 0) {
            rewindTo(records.time(count - 1) - 1);
            Category category = records.category(count - 1);
            if (category == Category.VMEM || category == Category.LDS || category == Category.SMEM) count--;
        }
        records.resize(count);
        state = WaveState.STALL;
        replaying = true;
    }

    /** {@code s_endpgm} has no token, and takes the time that is left. */
    void end(long time) {
        enter(WaveState.IDLE, time);
        long start = lastEnd(time);
        if (start < time && !trapped) append(start, MESSAGE, 0, time - start);
        endTime = time;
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
