package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.WaveState;
import dev.wavesmith.sqtt.code.Site;
import java.util.Arrays;

/**
 * The records of one wave's barrier waits that gfx12 left out. Each fills the gap between its neighbours, and turns
 * that stretch of the wave's states into a wait.
 */
final class BarrierWaits {
    private static final long[] NONE = {};

    /** For each wait in the current part, the record that follows it above its site. */
    private long[] found = NONE;

    private int foundCount;
    /** The start and end of each gap whose run of states has not come by yet. */
    private long[] gaps = NONE;

    private int gapCells;
    /** Where the next run of states starts. */
    private long time;

    BarrierWaits(long begin) {
        time = begin;
    }

    void add(int nextRecord, Site site) {
        if (foundCount == found.length) found = Arrays.copyOf(found, 2 * foundCount + 4);
        found[foundCount++] = (long) nextRecord << Integer.SIZE | site.index();
    }

    /** Changes one part of the wave. The record before its first ended at {@code earlierEnd}. */
    void insertInto(Records records, long earlierEnd, States states, boolean keepsStates) {
        if (foundCount > 0) insertRecords(records, earlierEnd, keepsStates);
        if (keepsStates) splitStates(states);
    }

    private void insertRecords(Records records, long earlierEnd, boolean keepsStates) {
        int moveEnd = records.size();
        records.resize(moveEnd + foundCount);
        for (int i = foundCount - 1; i >= 0; i--) {
            int next = (int) (found[i] >> Integer.SIZE);
            records.copy(next, records, next + i + 1, moveEnd - next);
            records.setSite(next + i, (int) found[i]);
            moveEnd = next;
        }
        for (int i = 0; i < foundCount; i++) {
            int index = (int) (found[i] >> Integer.SIZE) + i;
            long start = index == 0 ? earlierEnd : records.end(index - 1);
            boolean followedByWait = i + 1 < foundCount && found[i + 1] >> Integer.SIZE == found[i] >> Integer.SIZE;
            long end = followedByWait ? start : Math.max(start, makeRoom(records, index + 1, start));
            records.set(index, start, Category.IMMED.code(), 0, end - start);
            if (keepsStates) addGap(start, end);
        }
        foundCount = 0;
    }

    /** Takes a cycle from a record that would leave the wait none, and returns the record's time. */
    private static long makeRoom(Records records, int index, long waitStart) {
        if (records.time(index) == waitStart && records.duration(index) > 1) {
            records.set(
                    index,
                    waitStart + 1,
                    records.categoryCode(index),
                    records.stall(index),
                    records.duration(index) - 1);
        }
        return records.time(index);
    }

    private void addGap(long start, long end) {
        if (gapCells == gaps.length) gaps = Arrays.copyOf(gaps, 2 * gapCells + 4);
        gaps[gapCells++] = start;
        gaps[gapCells++] = end;
    }

    private void splitStates(States states) {
        States runs = new States();
        states.moveTail(0, runs);
        int gap = 0;
        for (int run = 0; run < runs.size(); run++) {
            long runEnd = time + runs.cycles(run);
            for (; gap < gapCells && gaps[gap] < runEnd; gap += 2) {
                if (gaps[gap] < time || gaps[gap + 1] > runEnd) continue;
                states.add(runs.state(run), gaps[gap] - time);
                states.add(WaveState.WAIT, gaps[gap + 1] - gaps[gap]);
                time = gaps[gap + 1];
            }
            states.add(runs.state(run), runEnd - time);
            time = runEnd;
        }
        System.arraycopy(gaps, gap, gaps, 0, gapCells - gap);
        gapCells -= gap;
    }
}
