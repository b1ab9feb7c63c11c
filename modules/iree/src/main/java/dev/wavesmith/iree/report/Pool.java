package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.MemoryOperation;

/** The events of one layer, pool and memory type, and what the pool last said of itself. */
final class Pool extends Account {
    static final Row<Pool> ROW = new Columns<Pool>()
            .text("kind", p -> p.layer.label())
            .flag("_reserves", p -> p.layer == MemoryOperation.Lifetime.POOL_RESERVATION)
            .count("physical_device_ordinal", p -> p.device)
            .count("pool_id", p -> p.id)
            .count("memory_type", p -> p.memoryType)
            .part("", COUNTS, p -> p)
            .with(Account::addBalances)
            .flag("pool_stats_available", p -> p.samples != 0)
            .count("pool_stats_samples", p -> p.samples)
            .count("pool_bytes_reserved", p -> p.reserved)
            .count("pool_bytes_reserved_high_water", p -> p.mostReserved)
            .count("pool_bytes_free", p -> p.free)
            .count("pool_bytes_free_low_water", p -> p.leastFree)
            .count("pool_bytes_committed", p -> p.committed)
            .count("pool_bytes_committed_high_water", p -> p.mostCommitted)
            .count("pool_budget_limit", p -> p.budget)
            .count("pool_reservation_count", p -> p.reservations)
            .count("pool_reservation_high_water_count", p -> p.mostReservations)
            .count("pool_slab_count", p -> p.slabs)
            .count("pool_slab_high_water_count", p -> p.mostSlabs)
            .row("memory_pool", """
                    pool[{kind} device={physical_device_ordinal} id={pool_id} {memory_type=}]: {events=} {waits=} \
                    {materializes=}\s""" + Balance.text("lifecycle_") + """
                    {?_reserves} materialized_at_end={materialized_current_count} {materialized_high_water_bytes=}{/}\
                    {?pool_stats_available} {pool_stats_samples=} {pool_bytes_reserved=} \
                    {pool_bytes_reserved_high_water=} {pool_bytes_free=} {pool_bytes_free_low_water=} \
                    {pool_bytes_committed=} {pool_bytes_committed_high_water=} {pool_budget_limit=} \
                    pool_reservations={pool_reservation_count} \
                    pool_reservation_high_water={pool_reservation_high_water_count} pool_slabs={pool_slab_count} \
                    pool_slab_high_water={pool_slab_high_water_count}{/}
                    """);

    private final MemoryOperation.Lifetime layer;
    private final long device;
    private final long id;
    private final long memoryType;
    private long samples;
    private long reserved;
    private long mostReserved;
    private long free;
    private long leastFree;
    private long committed;
    private long mostCommitted;
    private long budget;
    private long reservations;
    private long mostReservations;
    private long slabs;
    private long mostSlabs;

    Pool(MemoryOperation.Lifetime layer, long device, long id, long memoryType) {
        this.layer = layer;
        this.device = device;
        this.id = id;
        this.memoryType = memoryType;
    }

    void addStatistics(Entry event) {
        usage |= event.get(MemoryEvent.USAGE);
        reserved = event.get(MemoryEvent.POOL_RESERVED);
        free = event.get(MemoryEvent.POOL_FREE);
        committed = event.get(MemoryEvent.POOL_COMMITTED);
        budget = event.get(MemoryEvent.POOL_BUDGET);
        reservations = event.get(MemoryEvent.POOL_RESERVATIONS);
        slabs = event.get(MemoryEvent.POOL_SLABS);
        mostReserved = Unsigned.max(mostReserved, reserved);
        leastFree = samples++ == 0 ? free : Unsigned.min(leastFree, free);
        mostCommitted = Unsigned.max(mostCommitted, committed);
        mostReservations = Math.max(mostReservations, reservations);
        mostSlabs = Math.max(mostSlabs, slabs);
    }
}
