package dev.wavesmith.analysis.regions;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import java.util.Arrays;

/** Which stack was open when, in one wave slot of the traced unit. Instructions arrive later than their markers. */
final class Timeline {
    private final int mostChanges;
    private long[] times = new long[16];
    private StackNode[] stacks = new StackNode[16];
    private int size;

    /** Beyond {@code mostChanges}, the older half is forgotten. */
    Timeline(int mostChanges) {
        this.mostChanges = mostChanges;
    }

    /** Says that {@code stack} holds the instructions that issue after {@code time}. */
    void change(long time, StackNode stack) {
        if (size == times.length) makeRoom();
        times[size] = size == 0 ? time : Math.max(time, times[size - 1]);
        stacks[size++] = stack;
    }

    /** Charges a part of a wave that has been busy until {@code busyUntil}, and returns that time after the part. */
    long charge(Records records, KernelRegions kernel, long busyUntil) {
        int next = firstFrom(records.time(0));
        for (int i = 0; i < records.size(); i++) {
            long time = records.time(i);
            long issue = issueTime(records, i);
            while (next < size && times[next] < issue) next++;
            // A wave whose start was lost has no stacks of its own.
            StackNode stack = next > 0 && stacks[next - 1].owner.equals(kernel) ? stacks[next - 1] : kernel.root;
            stack.addInstruction(records, i, Math.max(time - busyUntil, 0));
            busyUntil = Math.max(busyUntil, records.end(i));
        }
        return busyUntil;
    }

    /** A record's own time will not do: a gfx9 marker leaves none, so the next one seems to start before the marker. */
    private static long issueTime(Records records, int index) {
        boolean message = records.categoryCode(index) == Category.MESSAGE.code();
        return records.time(index) + (message ? Math.max(records.duration(index) - 1, 0) : records.stall(index));
    }

    private int firstFrom(long time) {
        int index = Arrays.binarySearch(times, 0, size, time);
        if (index < 0) return -index - 1;
        while (index > 0 && times[index - 1] == time) index--;
        return index;
    }

    private void makeRoom() {
        if (size < mostChanges) {
            times = Arrays.copyOf(times, 2 * size);
            stacks = Arrays.copyOf(stacks, 2 * size);
        } else {
            size /= 2;
            System.arraycopy(times, size, times, 0, size);
            System.arraycopy(stacks, size, stacks, 0, size);
        }
    }
}
