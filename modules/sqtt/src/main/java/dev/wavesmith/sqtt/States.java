package dev.wavesmith.sqtt;

import java.util.Arrays;

/** Consecutive runs of one wave's states. A wave's first run starts when the wave begins. */
public final class States {
    /** For each run its cycles above its state. */
    private long[] runs = new long[16];

    private int size;

    public int size() {
        return size;
    }

    public WaveState state(int index) {
        return WaveState.of((int) runs[index] & 0xFF);
    }

    public long cycles(int index) {
        return runs[index] >> 8;
    }

    public void add(WaveState state, long cycles) {
        if (size == runs.length) runs = Arrays.copyOf(runs, 2 * size);
        runs[size++] = cycles << 8 | state.code();
    }

    /** Adds to the last run if that has the same state. */
    public void extend(WaveState state, long cycles) {
        if (size > 0 && state(size - 1) == state) runs[size - 1] += cycles << 8;
        else add(state, cycles);
    }

    /** Takes {@code cycles} off the last run, or lengthens it if they are negative. */
    public void shortenLast(long cycles) {
        if (size > 0) runs[size - 1] -= cycles << 8;
    }

    public void truncate(int count) {
        size = count;
    }

    /** Moves the runs from {@code index} on to the end of {@code target}. */
    public void moveTail(int index, States target) {
        for (int i = index; i < size; i++) target.add(state(i), cycles(i));
        size = index;
    }
}
