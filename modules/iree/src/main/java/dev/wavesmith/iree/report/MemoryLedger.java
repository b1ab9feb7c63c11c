package dev.wavesmith.iree.report;

import dev.wavesmith.base.Chains;
import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.MemoryOperation;
import dev.wavesmith.ireeprof.MemoryOperation.Lifetime;
import java.util.Arrays;

/**
 * Books memory events to their device, their pool and their allocation. There may be many millions of allocations, so
 * each keeps only its open counts, in a table; the rest is worked out from its events when it is printed.
 */
final class MemoryLedger {
    /** How much is kept. */
    enum Depth {
        DEVICES,
        POOLS,
        ALLOCATIONS
    }

    static final class Device {
        final long ordinal;
        final long[] counts = new long[MemoryOperation.values().length];
        private final Account[] layers = new Account[Lifetime.values().length];

        Device(long ordinal) {
            this.ordinal = ordinal;
            Arrays.setAll(layers, _ -> new Account());
        }

        Account layer(Lifetime lifetime) {
            return layers[lifetime.code()];
        }
    }

    // An allocation's cells.
    private static final int COUNT = 0;
    private static final int BYTES = 1;
    private static final int MATERIALIZED_COUNT = 2;
    private static final int MATERIALIZED_BYTES = 3;
    private static final int POOL = 4;
    /** In the first allocation with some id, the latest with that id. */
    private static final int LATEST = 5;

    final Groups<Device> devices = new Groups<>();
    final Groups<Pool> pools = new Groups<>();
    /** The positions of each allocation's events, at {@link Depth#ALLOCATIONS}. */
    final Chains events = new Chains();

    private final Depth depth;
    private final KeyTable allocations = new KeyTable(LATEST + 1);
    /** Stands in for each allocation in turn, and so counts the partial closes of all. */
    private final Account current = new Account();

    private long count;

    MemoryLedger(Depth depth) {
        this.depth = depth;
    }

    long eventCount() {
        return count;
    }

    int allocationCount() {
        return allocations.size();
    }

    long poolOf(int allocation) {
        return allocations.get(allocation, POOL);
    }

    long openAllocations() {
        long open = 0;
        for (int i = 0; i < allocations.size(); i++) {
            if ((allocations.get(i, BYTES) | allocations.get(i, MATERIALIZED_BYTES)) != 0) open++;
        }
        return open;
    }

    long partialCloses() {
        return current.lifecycle.partialCloses + current.materialized.partialCloses;
    }

    void add(Entry event) {
        count++;
        MemoryOperation operation = MemoryOperation.of(event);
        Device device = device(event.get(MemoryEvent.DEVICE));
        device.counts[operation.code()]++;
        Lifetime layer = operation.lifetime();
        long pool = event.get(MemoryEvent.POOL);
        if (layer != null) {
            boolean tracked = depth != Depth.DEVICES || layer == Lifetime.POOL_RESERVATION;
            int allocation = tracked && operation.hasAllocation(event) ? allocation(layer, event) : -1;
            boolean endsBuffer = allocation >= 0 && addTo(allocation, operation, event);
            device.layer(layer).add(operation, event, endsBuffer);
            if (depth == Depth.DEVICES) return;
            pool(layer, allocation >= 0 ? poolOf(allocation) : pool, event).add(operation, event, endsBuffer);
        }
        if (event.is(MemoryEvent.HAS_POOL_STATS) && pool != 0) {
            pool(Lifetime.POOL_RESERVATION, pool, event).addStatistics(event);
        }
    }

    private Device device(long ordinal) {
        Device device = devices.get(ordinal, 0);
        return device != null ? device : devices.put(ordinal, 0, 0, 0, new Device(ordinal));
    }

    private Pool pool(Lifetime layer, long id, Entry event) {
        long device = event.get(MemoryEvent.DEVICE);
        long type = event.get(MemoryEvent.MEMORY_TYPE);
        Pool pool = pools.get(layer.code(), id, device, type);
        return pool != null ? pool : pools.put(layer.code(), id, device, type, new Pool(layer, device, id, type));
    }

    /** An allocation is known by its id and its pool. A queue's event that names no pool means the latest one. */
    private int allocation(Lifetime layer, Entry event) {
        long id = event.get(MemoryEvent.ALLOCATION);
        long owner = KeyTable.pair(layer.code(), event.get(MemoryEvent.DEVICE));
        long pool = event.get(MemoryEvent.POOL);
        int next = allocations.size();
        int first = allocations.add(id, owner, 0, 0);
        if (first != next && pool == 0 && layer == Lifetime.QUEUE_ALLOCATION)
            return (int) allocations.get(first, LATEST);
        int row = first == next || poolOf(first) == pool ? first : allocations.add(id, owner, pool, 1);
        if (row == next) {
            allocations.set(row, POOL, pool);
            allocations.set(first, LATEST, row);
        }
        return row;
    }

    private boolean addTo(int allocation, MemoryOperation operation, Entry event) {
        if (depth == Depth.ALLOCATIONS) events.add(allocation, event.position());
        current.lifecycle.count = allocations.get(allocation, COUNT);
        current.lifecycle.bytes = allocations.get(allocation, BYTES);
        current.materialized.count = allocations.get(allocation, MATERIALIZED_COUNT);
        current.materialized.bytes = allocations.get(allocation, MATERIALIZED_BYTES);
        boolean endsBuffer = current.addOwn(operation, event);
        allocations.set(allocation, COUNT, current.lifecycle.count);
        allocations.set(allocation, BYTES, current.lifecycle.bytes);
        allocations.set(allocation, MATERIALIZED_COUNT, current.materialized.count);
        allocations.set(allocation, MATERIALIZED_BYTES, current.materialized.bytes);
        return endsBuffer;
    }
}
