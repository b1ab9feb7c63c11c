package dev.wavesmith.viewer.timeline;

import dev.wavesmith.base.LongList;

/** Named stretches of time that do not overlap, such as marked regions of one depth or a queue's dispatches. */
public final class SpanTrack implements Track {
    private static final int START = 0;
    private static final int END = 1;
    private static final int LABEL = 2;
    /** The length of all spans before this one, by which a column's cover takes two searches. */
    private static final int EARLIER = 3;

    private static final int WORDS = 4;

    private final Tape spans;
    private long end;
    private long covered;

    public SpanTrack(SpillFile file) {
        spans = new Tape(file);
    }

    /** Adds a span after the others. What overlaps them is cut off. */
    public void add(long from, long to, int label) {
        long start = Math.max(from, end);
        end = Math.max(start, to);
        spans.add(start);
        spans.add(end);
        spans.add(label);
        spans.add(covered);
        covered += end - start;
    }

    public void close() {
        spans.close();
    }

    /** Where the last span ends. */
    public long end() {
        return end;
    }

    @Override
    public Slice slice(Window window) {
        long first = firstReaching(window.start());
        long limit = lastBefore(window.end()) + 1;
        Columns out = new Columns(window);
        boolean exact = window.fits(limit - first);
        if (exact) {
            for (long span = first; span < limit; span++) out.add(span);
        } else {
            long unsent = first;
            for (int column = 0; column < Window.COLUMNS; column++) unsent = summarise(column, unsent, out);
        }
        return out.slice(exact);
    }

    /**
     * Sends the spans that start in a column as one, except that a span wider than a column stays itself. Returns the
     * first span that starts later.
     */
    private long summarise(int column, long first, Columns out) {
        long last = lastBefore(out.window.edge(column + 1));
        long from = first;
        if (from <= last && isWide(from, out.window)) out.add(from++);
        long to = from <= last && isWide(last, out.window) ? last - 1 : last;
        if (from <= to) {
            long length = get(to, EARLIER) + get(to, END) - get(to, START) - get(from, EARLIER);
            // The span that holds the middle of their summed lengths is most likely one of the kind that fills most.
            long typical = Math.clamp(spans.floorRow(WORDS, EARLIER, get(from, EARLIER) + length / 2), from, to);
            out.add(get(from, START), get(to, END), get(typical, LABEL), to - from + 1);
        }
        if (to < last) out.add(last);
        return Math.max(first, last + 1);
    }

    private boolean isWide(long span, Window window) {
        return get(span, END) - get(span, START) > window.columnWidth();
    }

    private long firstReaching(long time) {
        return spans.floorRow(WORDS, END, time - 1) + 1;
    }

    private long lastBefore(long time) {
        return spans.floorRow(WORDS, START, time - 1);
    }

    private long get(long span, int field) {
        return spans.get(span * WORDS + field);
    }

    private final class Columns {
        private final Window window;
        private final LongList starts = new LongList();
        private final LongList ends = new LongList();
        private final LongList labels = new LongList();
        private final LongList counts = new LongList();

        Columns(Window window) {
            this.window = window;
        }

        void add(long span) {
            add(get(span, START), get(span, END), get(span, LABEL), 1);
        }

        void add(long start, long end, long label, long count) {
            starts.add(start - window.start());
            ends.add(end - window.start());
            labels.add(label);
            counts.add(count);
        }

        Slice slice(boolean exact) {
            return new Slice.Spans(
                    "spans", exact, starts.toArray(), ends.toArray(), labels.toArray(), counts.toArray());
        }
    }
}
