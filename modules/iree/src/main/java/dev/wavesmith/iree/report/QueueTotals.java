package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Events.QueueEvent;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.ireeprof.Span;

/** The queue operations that the host submitted, by kind and by the way in which their waits were met. */
final class QueueTotals {
    private static final int STRATEGIES = 4;

    private final long[] counts = new long[QueueOperation.values().length];
    private final long[] bytes = new long[counts.length];
    private final long[] strategies = new long[STRATEGIES + 1];
    private long events;

    QueueTotals(Catalog catalog) {
        catalog.bundle()
                .scan(
                        event -> {
                            for (; event.nextRecord(); events++) {
                                catalog.queue(Span.QUEUE, event);
                                int operation = QueueOperation.of(event.get(QueueEvent.TYPE))
                                        .code();
                                counts[operation]++;
                                bytes[operation] += event.get(QueueEvent.PAYLOAD);
                                strategies[(int) Math.min(event.get(QueueEvent.STRATEGY), STRATEGIES)]++;
                            }
                        },
                        Content.QUEUE_EVENTS);
    }

    long events() {
        return events;
    }

    Row<Boolean> row() {
        Columns<Boolean> columns = Columns.single().put("events", events);
        for (int i = 0; i < STRATEGIES; i++) columns.put("strategy_" + QueueEvent.STRATEGIES.name(i), strategies[i]);
        for (int i = QueueOperation.COPY.code(); i <= QueueOperation.WRITE.code(); i++) {
            columns.put(QueueOperation.LABELS.name(i) + "_bytes", bytes[i]);
        }
        return columns.put("dispatches", counts[QueueOperation.DISPATCH.code()])
                .put("executes", counts[QueueOperation.EXECUTE.code()])
                .put("allocas", counts[QueueOperation.ALLOCA.code()])
                .put("deallocas", counts[QueueOperation.DEALLOCA.code()])
                .put("host_calls", counts[QueueOperation.HOST_CALL.code()])
                .row("explain_queue_operations", """
                        queue operations: {events=} strategies none/inline/device_barrier/software_defer=\
                        {strategy_none}/{strategy_inline}/{strategy_device_barrier}/{strategy_software_defer}
                          transfer_payload_bytes copy/fill/update/read/write=\
                        {copy_bytes}/{fill_bytes}/{update_bytes}/{read_bytes}/{write_bytes}
                          operation_counts dispatch/execute/alloca/dealloca/host_call=\
                        {dispatches}/{executes}/{allocas}/{deallocas}/{host_calls}
                        """);
    }
}
