package dev.wavesmith.viewer.timeline;

import dev.wavesmith.sqtt.Records;

/**
 * The records of the waves that ran in one slot, one after the other.
 *
 * <p>Nearly every record is one word. Before each block of them stands a checkpoint with the {@link Sums} so far, so
 * the sums at any time cost one search and at most one block's records.
 */
final class Lane {
    static final int BLOCK = 256;

    // A checkpoint is the time of its block's first record, that record's place on the tape, and the sums.
    private static final int TIME = 0;
    private static final int POSITION = 1;
    private static final int SUMS = 2;
    private static final int CHECKPOINT_WORDS = SUMS + Sums.WORDS;

    // A wave is its number, and the index of the record that marks its beginning.
    private static final int NUMBER = 0;
    private static final int FIRST = 1;
    private static final int WAVE_WORDS = 2;

    // The fields of a record's word, from the low end. One that does not fit is an escape and a word for each.
    private static final int GAP_BITS = 15;
    private static final int STALL_BITS = 15;
    private static final int ACTIVE_BITS = 10;
    private static final int OP_BITS = 23;
    private static final long ESCAPE = -1;

    private final Ops ops;
    private final Tape records;
    private final Tape checkpoints;
    private final Tape waves;

    // The latest record, whose cycles are not yet in the sums.
    private final Sums sums = new Sums();
    private Ops.Op op;
    private long time;
    private long stall;
    private long duration;
    private long count;

    Lane(SpillFile file, Ops ops) {
        this.ops = ops;
        records = new Tape(file);
        checkpoints = new Tape(file);
        waves = new Tape(file);
        op = ops.get(Ops.END);
        add(Ops.END, 0, 0, 0);
    }

    void beginWave(long number, long at) {
        waves.add(number);
        waves.add(count);
        add(Ops.BEGIN, at, 0, 0);
    }

    /** Adds a part of the wave with this number, {@code shift} cycles later than it says. */
    void add(Records part, Ops.Numbers numbers, long wave, long shift) {
        for (int i = 0, size = part.size(); i < size; i++)
            add(numbers.of(part.site(i), wave), part.time(i) + shift, part.stall(i), part.duration(i));
    }

    void endWave(long at) {
        add(Ops.END, at, 0, 0);
    }

    /** A record that a damaged trace dates before its predecessor is moved up to it. */
    private void add(int nextOp, long at, long nextStall, long nextDuration) {
        long gap = Math.max(at - time, 0);
        sums.addWhole(op, stall, duration, gap);
        op = ops.get(nextOp);
        time += gap;
        stall = Math.min(nextStall, nextDuration);
        duration = nextDuration;
        if (count++ % BLOCK == 0) checkpoint();
        long active = duration - stall;
        if ((gap >> GAP_BITS | stall >> STALL_BITS | active >> ACTIVE_BITS | nextOp >> OP_BITS) == 0) {
            records.add((((long) nextOp << ACTIVE_BITS | active) << STALL_BITS | stall) << GAP_BITS | gap);
        } else {
            for (long word : new long[] {ESCAPE, gap, stall, active, nextOp}) records.add(word);
        }
    }

    void close() {
        records.close();
        checkpoints.close();
        waves.close();
    }

    Ops ops() {
        return ops;
    }

    /** The time of the last record. */
    long end() {
        return time;
    }

    boolean uses(Activity unit) {
        return sums.busy(unit) > 0;
    }

    /** The index of the record that begins the wave with this number, or -1 if it did not run here. */
    long firstRecordOf(long wave) {
        long row = waves.floorRow(WAVE_WORDS, NUMBER, wave);
        return row >= 0 && waves.get(row * WAVE_WORDS + NUMBER) == wave ? waves.get(row * WAVE_WORDS + FIRST) : -1;
    }

    /** Stands at the last record that starts no later than {@code at}. */
    Cursor cursorAt(long at) {
        Cursor cursor = new Cursor();
        cursor.seek(at);
        return cursor;
    }

    Cursor cursorAtRecord(long index) {
        Cursor cursor = new Cursor();
        cursor.load(index / BLOCK);
        while (cursor.index < index) cursor.next();
        return cursor;
    }

    /** The sums at each edge of a window's columns. */
    Sums[] sumsAcross(Window window) {
        Sums[] edges = new Sums[Window.COLUMNS + 1];
        Cursor cursor = new Cursor();
        for (int edge = 0; edge < edges.length; edge++) {
            cursor.seek(window.edge(edge));
            edges[edge] = cursor.sumsAt(window.edge(edge));
        }
        return edges;
    }

    private void checkpoint() {
        checkpoints.add(time);
        checkpoints.add(records.size());
        for (long word : sums.words) checkpoints.add(word);
    }

    /** Reads records forwards. */
    final class Cursor {
        private final Sums before = new Sums();
        private long position;
        long index = -1;
        int op;
        long time;
        long stall;
        long duration;

        /** The number of the wave that the record belongs to, or -1 before the first. */
        long wave() {
            long row = waves.floorRow(WAVE_WORDS, FIRST, index);
            return row < 0 ? -1 : waves.get(row * WAVE_WORDS + NUMBER);
        }

        /** The time of the next record, or the greatest if there is none. */
        long nextTime() {
            if (index + 1 == count) return Long.MAX_VALUE;
            long word = records.get(position);
            return time + (word == ESCAPE ? records.get(position + 1) : low(word, GAP_BITS));
        }

        void next() {
            long next = nextTime();
            before.addWhole(ops.get(op), stall, duration, next - time);
            read();
            time = next;
            index++;
        }

        private Sums sumsAt(long at) {
            Sums partial = before.copy();
            partial.addPart(ops.get(op), stall, duration, at - time);
            return partial;
        }

        private void seek(long at) {
            long block = Math.max(checkpoints.floorRow(CHECKPOINT_WORDS, TIME, at), 0);
            if (index < block * BLOCK) load(block);
            while (nextTime() <= at) next();
        }

        private void load(long block) {
            long row = block * CHECKPOINT_WORDS;
            for (int i = 0; i < Sums.WORDS; i++) before.words[i] = checkpoints.get(row + SUMS + i);
            position = checkpoints.get(row + POSITION);
            time = checkpoints.get(row + TIME);
            index = block * BLOCK;
            read();
        }

        private void read() {
            long word = records.get(position++);
            if (word == ESCAPE) {
                stall = records.get(position + 1);
                duration = stall + records.get(position + 2);
                op = (int) records.get(position + 3);
                position += 4;
            } else {
                stall = low(word >> GAP_BITS, STALL_BITS);
                duration = stall + low(word >> (GAP_BITS + STALL_BITS), ACTIVE_BITS);
                op = (int) (word >> (GAP_BITS + STALL_BITS + ACTIVE_BITS));
            }
        }
    }

    private static long low(long word, int bits) {
        return word & ((1L << bits) - 1);
    }
}
