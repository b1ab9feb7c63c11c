package dev.wavesmith.viewer.timeline;

/**
 * A lane's cycles from its start up to some time: by what its waves did, and by the unit that they kept busy. The
 * difference between two of these describes the time between them exactly, however long it is.
 */
final class Sums {
    static final int WORDS = 2 * Activity.COUNT;

    final long[] words = new long[WORDS];

    /** Adds a record that the next follows after {@code gap} cycles, which may cut it short. */
    void addWhole(Ops.Op op, long stall, long duration, long gap) {
        spend(op, stall, duration, gap);
        words[Activity.COUNT + op.active()] += unitCycles(op, stall, duration);
    }

    /** Adds the first {@code elapsed} cycles of a record. */
    void addPart(Ops.Op op, long stall, long duration, long elapsed) {
        if (elapsed > stall) addWhole(op, stall, duration, elapsed);
        else spend(op, stall, duration, elapsed);
    }

    private void spend(Ops.Op op, long stall, long duration, long cycles) {
        long stalled = Math.min(stall, cycles);
        long busy = Math.min(duration, cycles);
        words[op.stalled()] += stalled;
        words[op.active()] += busy - stalled;
        words[op.after()] += cycles - busy;
    }

    static long unitCycles(Ops.Op op, long stall, long duration) {
        return Math.max(op.unitCycles(), duration - stall);
    }

    long spent(int activity) {
        return words[activity];
    }

    /** All of an instruction's cycles count as soon as it issues. */
    long busy(Activity unit) {
        return words[Activity.COUNT + unit.ordinal()];
    }

    Sums copy() {
        Sums copy = new Sums();
        System.arraycopy(words, 0, copy.words, 0, WORDS);
        return copy;
    }
}
