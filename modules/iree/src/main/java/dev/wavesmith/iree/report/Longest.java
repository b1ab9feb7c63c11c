package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import java.util.ArrayList;
import java.util.List;

/** The longest few of a stream of events. A newcomer takes the place of the shortest, which settles how ties rank. */
final class Longest {
    private static final int KEPT = 8;

    private record Kept(long duration, Entry event) {}

    private final List<Kept> kept = new ArrayList<>();
    /** Each event that was offered and kept. No other can be among the longest of a stream that starts earlier. */
    private final List<Kept> newcomers = new ArrayList<>();

    private int shortest;
    private long threshold;

    void offer(SpanRun run, Cursor events) {
        for (int chosen = 0; chosen < run.size; chosen++) {
            int i = run.chosen[chosen];
            long duration = run.ends[i] - run.starts[i];
            if (!admits(duration) || !run.valid[i]) continue;
            newcomers.add(new Kept(duration, events.pick(i).snapshot()));
            keep(newcomers.getLast());
        }
    }

    void merge(Longest later) {
        for (Kept newcomer : later.newcomers) {
            if (admits(newcomer.duration())) keep(newcomer);
        }
    }

    List<Entry> events() {
        List<Kept> ranked = new ArrayList<>(kept);
        ranked.sort((a, b) -> Long.compareUnsigned(b.duration(), a.duration()));
        List<Entry> events = new ArrayList<>();
        for (Kept one : ranked) events.add(one.event());
        return events;
    }

    private boolean admits(long duration) {
        return Unsigned.isLess(threshold, duration) || kept.size() < KEPT;
    }

    private void keep(Kept newcomer) {
        if (kept.size() < KEPT) kept.add(newcomer);
        else kept.set(shortest, newcomer);
        shortest = 0;
        for (int i = 1; i < kept.size(); i++) {
            if (Unsigned.isLess(kept.get(i).duration(), kept.get(shortest).duration())) shortest = i;
        }
        threshold = kept.get(shortest).duration();
    }
}
