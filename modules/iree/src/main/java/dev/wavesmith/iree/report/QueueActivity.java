package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Metadata.QueueRecord;
import java.util.ArrayList;
import java.util.List;

/** How long a queue had some submission running, and the gaps in between. */
final class QueueActivity {
    private final Timing dispatches = new Timing();
    private final Timing busy = new Timing();
    private final Timing gaps = new Timing();
    private final List<Submission> timed = new ArrayList<>();
    private final int submissions;
    private long withInvalid;

    QueueActivity(List<Submission> all) {
        submissions = all.size();
        for (Submission submission : all) {
            dispatches.add(submission);
            if (submission.valid() != 0) timed.add(submission);
            if (submission.invalid() != 0) withInvalid++;
        }
        if (timed.isEmpty()) return;
        timed.sort((a, b) -> Long.compareUnsigned(a.firstStart(), b.firstStart()));
        long start = timed.getFirst().firstStart();
        long end = start;
        for (Submission next : timed) {
            if (Unsigned.isLess(end, next.firstStart())) {
                busy.add(true, start, end);
                start = next.firstStart();
                gaps.add(true, end, start);
            }
            end = Unsigned.max(end, next.lastEnd());
        }
        busy.add(true, start, end);
    }

    /** @param showsGaps whether queue events were recorded, without which gaps are not reported */
    Row<Boolean> row(Entry queue, Clock clock, boolean showsGaps) {
        Timing shown = showsGaps ? gaps : new Timing();
        double busyTicks = Unsigned.toDouble(busy.total());
        return Columns.single()
                .stored(QueueRecord.LAYOUT, _ -> queue)
                .put("submissions", submissions)
                .put("valid_submissions", timed.size())
                .put("invalid_submissions", withInvalid)
                .putDecimal("busy_ticks", busyTicks)
                .put("total_dispatch_ticks", dispatches.total())
                .put("clock_fit_available", clock.isFitted())
                .put("_has_clock", clock.isKnown())
                .putDecimal("busy_ns", busyTicks * clock.nanosPerTick())
                .put("total_dispatch_time_ns_available", dispatches.hasNanos(clock))
                .put("total_dispatch_ns", dispatches.nanos(clock, dispatches.total()))
                .put("gap_analysis_available", showsGaps)
                .put("gaps", shown.count())
                .putDecimal("total_gap_ticks", Unsigned.toDouble(shown.total()))
                .putDecimal("max_gap_ticks", Unsigned.toDouble(shown.max()))
                .putDecimal("total_gap_ns", Unsigned.toDouble(shown.total()) * clock.nanosPerTick())
                .putDecimal("max_gap_ns", Unsigned.toDouble(shown.max()) * clock.nanosPerTick())
                .row("explain_queue", """
                          queue device={physical_device_ordinal} ordinal={queue_ordinal} stream={stream_id}: \
                        {submissions=} valid={valid_submissions} invalid={invalid_submissions} {busy_ticks=} \
                        {total_dispatch_ticks=}{?total_dispatch_time_ns_available} {busy_ns=} {total_dispatch_ns=}{/}\
                        {?gap_analysis_available} {gaps=} {total_gap_ticks=} {max_gap_ticks=}\
                        {?_has_clock} {total_gap_ns=} {max_gap_ns=}{/}{:} gaps=unavailable_without_queue_events{/}
                        """);
    }
}
