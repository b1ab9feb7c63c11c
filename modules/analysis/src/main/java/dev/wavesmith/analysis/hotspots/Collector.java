package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tallies one trace, and hands its tallies over when the trace ends. */
final class Collector implements TraceSink {
    private final Predicate<TracedKernel> wanted;
    private final BiConsumer<TracedKernel, Tally> totals;
    private final Map<TracedKernel, Tally> tallies = new LinkedHashMap<>();
    private List<TracedKernel> kernels = List.of();

    // By the place of a living wave.
    private final @Nullable Tally[] tallyOf = new Tally[Wave.PLACES];
    private final long[] busyUntil = new long[Wave.PLACES];
    private final @Nullable Cost[] lastMessage = new Cost[Wave.PLACES];

    Collector(Predicate<TracedKernel> wanted, BiConsumer<TracedKernel, Tally> totals) {
        this.wanted = wanted;
        this.totals = totals;
    }

    /** The kernels that left records in the trace, wanted or not. */
    List<TracedKernel> kernels() {
        return kernels;
    }

    @Override
    public void instructions(Wave wave, Records records) {
        int place = wave.place();
        Tally tally = tallyOf[place];
        if (tally == null) {
            tallyOf[place] = tally = tallies.computeIfAbsent(wave.kernel(), Tally::new);
            tally.waves++;
            tally.sawCodeObject(wave.entry().codeObject());
            busyUntil[place] = wave.begin();
        }
        busyUntil[place] = tally.add(records, busyUntil[place]);
        int last = records.size() - 1;
        boolean mayEnd = !records.isResolved(last) && records.category(last) == Category.MESSAGE;
        lastMessage[place] = mayEnd ? new Cost(1, records.duration(last), records.stall(last), 0) : null;
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        Tally tally = tallyOf[wave.place()];
        Cost drain = lastMessage[wave.place()];
        if (tally != null && drain != null && end.complete()) tally.unresolvedDrain = tally.unresolvedDrain.plus(drain);
        tallyOf[wave.place()] = null;
    }

    @Override
    public void finished(TraceReport report) {
        kernels = List.copyOf(tallies.keySet());
        tallies.forEach((kernel, tally) -> {
            if (wanted.test(kernel)) totals.accept(kernel, tally);
        });
        tallies.clear();
    }
}
