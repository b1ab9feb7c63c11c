package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Metadata.QueueRecord;
import java.util.ArrayList;
import java.util.List;

/** The dispatches of one submission to one queue: all of them, or those of one command buffer. */
final class Submission extends Timing {
    final long id;
    final long commandBuffer;
    /** The index in {@link Catalog#queues}. */
    final int queueIndex;

    final Entry queue;
    final Clock clock;

    Submission(long id, long commandBuffer, int queueIndex, Entry queue, Clock clock) {
        this.id = id;
        this.commandBuffer = commandBuffer;
        this.queueIndex = queueIndex;
        this.queue = queue;
        this.clock = clock;
    }

    static Columns<Submission> columns() {
        return new Columns<Submission>()
                .stored(QueueRecord.LAYOUT, s -> s.queue)
                .count("submission_id", s -> s.id)
                .count("command_buffer_id", s -> s.commandBuffer)
                .count("dispatches", Timing::count)
                .count("valid", Timing::valid)
                .count("invalid", Timing::invalid)
                .decimal("span_ticks", s -> Unsigned.toDouble(s.extent()))
                .count("total_dispatch_ticks", Timing::total)
                .flag("clock_fit_available", s -> s.clock.isFitted())
                .flag("total_dispatch_time_ns_available", s -> s.hasNanos(s.clock))
                .decimal("span_ns", s -> Unsigned.toDouble(s.extent()) * s.clock.nanosPerTick())
                .count("total_dispatch_ns", s -> s.nanos(s.clock, s.total()));
    }

    /** The submissions of each of the catalog's queues. */
    static List<List<Submission>> byQueue(Catalog catalog, List<Submission> submissions) {
        List<List<Submission>> byQueue = new ArrayList<>();
        for (int i = 0; i < catalog.queues().size(); i++) byQueue.add(new ArrayList<>());
        for (Submission submission : submissions)
            byQueue.get(submission.queueIndex).add(submission);
        return byQueue;
    }

    /** A row for dispatches that the device timed, after the given ids. */
    static Row<Submission> deviceRow(String type, String jsonIds, String textIds) {
        return columns().row(type, jsonIds + Event.QUEUE + """
                        dispatches valid invalid span_ticks total_dispatch_ticks clock_fit_available
                        total_dispatch_time_ns_available span_ns total_dispatch_ns
                        """, textIds + """
                         {dispatches=} {valid=} {invalid=} {span_ticks=} {total_dispatch_ticks=}\
                        {?total_dispatch_time_ns_available} {span_ns=} {total_dispatch_ns=}{/}
                        """);
    }
}
