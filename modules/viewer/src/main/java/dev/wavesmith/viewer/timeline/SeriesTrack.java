package dev.wavesmith.viewer.timeline;

/** A value over time, such as a count of waves or of bytes. It is 0 until it is first set. */
public final class SeriesTrack implements Track {
    private static final int TIME = 0;
    private static final int VALUE = 1;
    private static final int STEP_WORDS = 2;

    // A block of steps is summed up by its least and greatest value, so that a wide column need not read each step.
    private static final int BLOCK = 256;
    private static final int LEAST = 0;
    private static final int MOST = 1;
    private static final int BLOCK_WORDS = 2;

    private final Tape steps;
    private final Tape blocks;
    private long time;
    private long value;
    private long base;
    private long peak;
    private long blockLeast = Long.MAX_VALUE;
    private long blockMost = Long.MIN_VALUE;

    public SeriesTrack(SpillFile file) {
        steps = new Tape(file);
        blocks = new Tape(file);
    }

    /** Changes the value from {@code at} on, or from the latest change on if that is later. */
    public void add(long at, long change) {
        if (change != 0 && at > time) {
            endStep();
            time = at;
        }
        value += change;
    }

    public void set(long at, long next) {
        add(at, next - value);
    }

    /** Raises the value at all times, past and to come. */
    void addThroughout(long change) {
        base += change;
    }

    public void close() {
        endStep();
        steps.close();
        blocks.close();
    }

    public long peak() {
        return peak + base;
    }

    @Override
    public Slice slice(Window window) {
        long first = stepAt(window.start());
        long count = stepAt(window.end() - 1) - first + 1;
        boolean exact = window.fits(count);
        int size = exact ? (int) count : Window.COLUMNS;
        Slice.Steps slice = new Slice.Steps("steps", exact, new long[size], new long[size], new long[size]);
        for (int i = 0; i < size; i++) {
            long from = exact ? first + i : stepAt(window.edge(i));
            long start = exact ? steps.get(from * STEP_WORDS + TIME) : window.edge(i);
            slice.time()[i] = Math.max(start - window.start(), 0);
            findRange(from, exact ? from : stepAt(window.edge(i + 1) - 1), slice, i);
        }
        return slice;
    }

    private void findRange(long first, long last, Slice.Steps slice, int index) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (long step = first; step <= last; ) {
            boolean whole = step % BLOCK == 0 && step + BLOCK - 1 <= last;
            long block = step / BLOCK * BLOCK_WORDS;
            least = Math.min(least, whole ? blocks.get(block + LEAST) : steps.get(step * STEP_WORDS + VALUE));
            most = Math.max(most, whole ? blocks.get(block + MOST) : steps.get(step * STEP_WORDS + VALUE));
            step += whole ? BLOCK : 1;
        }
        slice.least()[index] = least + base;
        slice.most()[index] = most + base;
    }

    private long stepAt(long at) {
        return steps.floorRow(STEP_WORDS, TIME, at);
    }

    private void endStep() {
        steps.add(time);
        steps.add(value);
        peak = Math.max(peak, value);
        blockLeast = Math.min(blockLeast, value);
        blockMost = Math.max(blockMost, value);
        if (steps.size() % (BLOCK * STEP_WORDS) != 0) return;
        blocks.add(blockLeast);
        blocks.add(blockMost);
        blockLeast = Long.MAX_VALUE;
        blockMost = Long.MIN_VALUE;
    }
}
