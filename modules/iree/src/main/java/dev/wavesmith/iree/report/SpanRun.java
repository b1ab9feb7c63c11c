package dev.wavesmith.iree.report;

import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Span;
import java.util.function.IntPredicate;

/**
 * A run of spans as columns; see {@link Cursor#nextRun}. Each step over a run is a short loop of its own, which the
 * JIT compiler finishes within the first few megabytes.
 */
final class SpanRun {
    private static final int[] ALL = new int[Cursor.LONGEST_RUN];

    static {
        for (int i = 0; i < ALL.length; i++) ALL[i] = i;
    }

    final long[] starts = new long[Cursor.LONGEST_RUN];
    final long[] ends = new long[Cursor.LONGEST_RUN];
    final boolean[] valid = new boolean[Cursor.LONGEST_RUN];
    /** Only for the host's events. */
    final long[] tiles = new long[Cursor.LONGEST_RUN];

    final long[] tileTimes = new long[Cursor.LONGEST_RUN];
    /** The indices of the spans that count. */
    final int[] chosen = new int[Cursor.LONGEST_RUN];

    int size;
    boolean hasTiles;

    /** Reads the times of the cursor's run, and chooses all its spans. */
    SpanRun load(Span span, Cursor run, int count) {
        size = count;
        System.arraycopy(ALL, 0, chosen, 0, count);
        run.column(span.start(), starts);
        run.column(span.end(), ends);
        findValid(span.onDevice());
        hasTiles = false;
        return this;
    }

    SpanRun withTiles(Cursor run) {
        run.column(HostEvent.TILES, tiles);
        run.column(HostEvent.TILE_TIME, tileTimes);
        hasTiles = true;
        return this;
    }

    /** Keeps only those of the chosen spans whose indices pass a test. */
    void keep(IntPredicate test) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (test.test(chosen[i])) chosen[kept++] = chosen[i];
        }
        size = kept;
    }

    private void findValid(boolean onDevice) {
        for (int i = 0; i < size; i++) valid[i] = Span.isValid(onDevice, starts[i], ends[i]);
    }
}
