package dev.wavesmith.iree.row;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Cursor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;

/** Prints rows in one format. Long runs of rows are formatted on all threads, and written in their order. */
public final class Printer {
    /** Its output, some ten times as long, still fits in a core's own cache. */
    private static final long SLICE_BYTES = 48 << 10;

    private static final int SLICE_ROWS = 512;

    private record Range(int from, int to) {}

    /** Prints the items from {@code from} up to {@code to}. */
    @FunctionalInterface
    public interface Items {
        void print(int from, int to, Printer out);
    }

    private final TextBuffer out;
    private final boolean json;
    private final int threads;
    private final IdentityHashMap<Row<?>, List<?>> lines = new IdentityHashMap<>();

    public Printer(TextBuffer out, boolean json, int threads) {
        this.out = out;
        this.json = json;
        this.threads = threads;
    }

    public boolean isJson() {
        return json;
    }

    public TextBuffer buffer() {
        return out;
    }

    public <T> void print(Row<T> row, T value) {
        @SuppressWarnings("unchecked") // Each row has its own list.
        List<Line<T>> known = (List<Line<T>>) lines.get(row);
        if (known == null) {
            known = new ArrayList<>();
            lines.put(row, known);
        }
        row.template(json).print(value, known, out);
        if (json) out.append('\n');
    }

    /** Prints a row of {@link Columns#single}. */
    public void print(Row<Boolean> row) {
        print(row, true);
    }

    /** Prints a line that only the text format has. */
    public void heading(String line) {
        if (!json) out.line(line);
    }

    public <T> void printAll(Row<T> row, List<T> values) {
        items(values.size(), (from, to, part) -> {
            for (T value : values.subList(from, to)) part.print(row, value);
        });
    }

    /** Shares {@code count} items out among the threads. */
    public void items(int count, Items items) {
        if (count <= SLICE_ROWS) {
            items.print(0, count, this);
            return;
        }
        List<Range> ranges = new ArrayList<>();
        for (int from = 0; from < count; from += SLICE_ROWS)
            ranges.add(new Range(from, Math.min(count, from + SLICE_ROWS)));
        parts(ranges, (range, part) -> items.print(range.from(), range.to(), part));
    }

    /** Shares the chosen frames out among the threads, each slice with a cursor of its own. */
    public void records(Bundle bundle, BitSet frames, BiConsumer<Cursor, Printer> records) {
        parts(bundle.slices(frames, SLICE_BYTES), (slice, part) -> records.accept(bundle.cursor(slice), part));
    }

    /** Prints each part on some thread. If one meets bad input, all rows before the fault are still written. */
    public <P> void parts(Iterable<P> parts, BiConsumer<P, Printer> print) {
        Iterator<P> probe = parts.iterator();
        if (probe.hasNext()) probe.next();
        if (threads == 1 || !probe.hasNext()) {
            for (P part : parts) print.accept(part, this);
            return;
        }
        new Relay<>(parts.iterator(), print, out).run(threads, json);
    }
}
