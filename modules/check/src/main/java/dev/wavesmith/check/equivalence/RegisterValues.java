package dev.wavesmith.check.equivalence;

import java.util.Arrays;

/**
 * The symbolic value of each cell during one block. A vector cell is held as its last result, the EXEC that this was
 * written under, and what the other lanes hold. So a write that another covers under the same EXEC leaves no trace.
 */
final class RegisterValues {
    /** The mask of a value that holds in every lane. */
    private static final long EVERY_LANE = 0;

    private static final long INITIAL = Hash.of(0, "initial");
    private static final long BLEND = Hash.of(0, "blend");

    private final long[] initial;
    private final long[] results;
    private final long[] masks;
    private final long[] others;
    private final boolean[] isWritten;
    private final int[] written;
    private int writtenCount;

    RegisterValues(int cells) {
        this.initial = new long[cells];
        for (int cell = 0; cell < cells; cell++) initial[cell] = INITIAL + cell;
        this.results = initial.clone();
        this.masks = new long[cells];
        this.others = new long[cells];
        this.isWritten = new boolean[cells];
        this.written = new int[cells];
    }

    /** Goes back to the unknown values that a block starts with. */
    void reset() {
        for (int i = 0; i < writtenCount; i++) {
            int cell = written[i];
            results[cell] = initial[cell];
            masks[cell] = EVERY_LANE;
            isWritten[cell] = false;
        }
        writtenCount = 0;
    }

    int[] writtenCells() {
        return Arrays.copyOf(written, writtenCount);
    }

    long allLanes(int cell) {
        if (masks[cell] == EVERY_LANE) return results[cell];
        return Hash.of(Hash.of(Hash.of(BLEND, masks[cell]), results[cell]), others[cell]);
    }

    /** A value that is right in the lanes that {@code exec} turns on. */
    long activeLanes(int cell, long exec) {
        return masks[cell] == exec ? results[cell] : allLanes(cell);
    }

    /** A value that is right in the lanes that {@code exec} turns off. */
    long inactiveLanes(int cell, long exec) {
        return masks[cell] == exec ? others[cell] : allLanes(cell);
    }

    void setAllLanes(int cell, long value) {
        note(cell);
        results[cell] = value;
        masks[cell] = EVERY_LANE;
    }

    void setActiveLanes(int cell, long value, long exec) {
        long before = inactiveLanes(cell, exec);
        setAllLanes(cell, value);
        if (value == before) return;
        masks[cell] = exec;
        others[cell] = before;
    }

    private void note(int cell) {
        if (isWritten[cell]) return;
        isWritten[cell] = true;
        written[writtenCount++] = cell;
    }
}
