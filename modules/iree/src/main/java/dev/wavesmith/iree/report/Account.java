package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.MemoryOperation;

/** The memory events of one allocation, one pool, or one layer of a device. */
class Account {
    static final Columns<Account> COUNTS = new Columns<Account>()
            .count("buffer_usage", a -> a.usage)
            .count("events", a -> a.events)
            .count("waits", a -> a.waits)
            .count("materializes", a -> a.materializes);

    final Balance lifecycle = new Balance();
    /** The pool reservations that were made into buffers. */
    final Balance materialized = new Balance();

    long usage;
    private long events;
    private long waits;
    private long materializes;

    static <T extends Account> void addBalances(Columns<T> columns) {
        Balance.addColumns(columns, "lifecycle_", a -> a.lifecycle);
        Balance.addColumns(columns, "materialized_", a -> a.materialized);
    }

    /** @param endsBuffer whether the event releases a reservation that was materialized */
    final void add(MemoryOperation operation, Entry event, boolean endsBuffer) {
        long length = event.get(MemoryEvent.LENGTH);
        events++;
        usage |= event.get(MemoryEvent.USAGE);
        if (operation.opens(event)) {
            lifecycle.open(length);
        } else if (operation.closes()) {
            lifecycle.close(length);
            if (endsBuffer) materialized.close(length);
        } else if (operation == MemoryOperation.POOL_MATERIALIZE) {
            materializes++;
            materialized.open(length);
        } else if (operation == MemoryOperation.POOL_WAIT) {
            waits++;
        }
    }

    /** Adds an event to the account of its own allocation, and returns whether it ends a buffer. */
    final boolean addOwn(MemoryOperation operation, Entry event) {
        boolean endsBuffer = operation == MemoryOperation.POOL_RELEASE && materialized.isOpen();
        add(operation, event, endsBuffer);
        return endsBuffer;
    }
}
