package dev.wavesmith.iree.report;

import dev.wavesmith.base.Unsigned;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.MemoryOperation;
import dev.wavesmith.ireeprof.MemoryOperation.Lifetime;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.QueueOperation;
import java.util.Objects;

/** One allocation's life, replayed from its events. */
final class Allocation extends Account {
    static final Row<Allocation> ROW = new Columns<Allocation>()
            .text("kind", a -> a.layer.label())
            .flag("_on_queue", a -> a.layer == Lifetime.QUEUE_ALLOCATION)
            .count("physical_device_ordinal", a -> a.device)
            .count("allocation_id", a -> a.id)
            .count("pool_id", a -> a.pool)
            .count("backing_id", a -> a.backing)
            .flag("externally_owned", a -> a.external)
            .count("memory_type", a -> a.memoryType)
            .part("", COUNTS, a -> a)
            .flag("open_at_end", a -> (a.lifecycle.bytes | a.materialized.bytes) != 0)
            .count("first_event_id", a -> a.firstEvent)
            .count("last_event_id", a -> a.lastEvent)
            .signed("first_host_time_ns", a -> a.firstTime)
            .signed("last_host_time_ns", a -> a.lastTime)
            .put("host_time_domain", Name.of("iree_host_time_ns"))
            .signed("duration_ns", a -> a.lastTime >= a.firstTime ? a.lastTime - a.firstTime : 0)
            .count("first_submission_id", a -> a.firstSubmission)
            .count("last_submission_id", a -> a.lastSubmission)
            .count("first_queue_ordinal", a -> a.firstQueue)
            .count("last_queue_ordinal", a -> a.lastQueue)
            .count("alloca_device_event_id", a -> a.alloca.event())
            .count("dealloca_device_event_id", a -> a.dealloca.event())
            .flag("device_lifetime_available", a -> a.startTick != 0)
            .count("device_lifetime_start_tick", a -> a.startTick)
            .count("device_lifetime_end_tick", a -> a.endTick)
            .count("device_lifetime_duration_ticks", a -> a.endTick - a.startTick)
            .flag("device_lifetime_time_ns_available", a -> a.nanos != Clock.NO_TIME)
            .count("device_lifetime_duration_ns", a -> Math.max(a.nanos, 0))
            .with(Account::addBalances)
            .row("memory_allocation", """
                    allocation[{kind} device={physical_device_ordinal} id={allocation_id} pool={pool_id} \
                    backing={backing_id} {externally_owned=}]: {events=} {waits=} {materializes=} {open_at_end=}\
                    """ + Balance.bytesText("lifecycle_") + """
                     first_event={first_event_id} last_event={last_event_id} {duration_ns=}
                    {?_on_queue}  device_lifetime: available={device_lifetime_available} \
                    alloca_event={alloca_device_event_id} dealloca_event={dealloca_device_event_id} \
                    duration_ticks={device_lifetime_duration_ticks}\
                    {?device_lifetime_time_ns_available} duration_ns={device_lifetime_duration_ns}{/}
                    {/}""");

    private final long pool;
    private Lifetime layer = Lifetime.SLAB;
    private long device;
    private long id;
    private long backing;
    private boolean external;
    private long memoryType;
    private long firstEvent;
    private long lastEvent;
    private long firstTime;
    private long lastTime;
    private long firstSubmission;
    private long lastSubmission;
    private long firstQueue = Field.NONE;
    private long lastQueue = Field.NONE;
    private DeviceLifetimes.Operation alloca = DeviceLifetimes.Operation.NONE;
    private DeviceLifetimes.Operation dealloca = DeviceLifetimes.Operation.NONE;
    private long startTick;
    private long endTick;
    private long nanos = Clock.NO_TIME;

    Allocation(long pool) {
        this.pool = pool;
    }

    void replay(Entry event) {
        MemoryOperation operation = MemoryOperation.of(event);
        addOwn(operation, event);
        layer = Objects.requireNonNull(operation.lifetime());
        device = event.get(MemoryEvent.DEVICE);
        id = event.get(MemoryEvent.ALLOCATION);
        external |= event.is(MemoryEvent.EXTERNAL);
        memoryType |= event.get(MemoryEvent.MEMORY_TYPE);
        if (backing == 0) backing = event.get(MemoryEvent.BACKING);
        lastEvent = event.get(MemoryEvent.EVENT);
        lastTime = event.get(MemoryEvent.TIME);
        if (firstEvent == 0) {
            firstEvent = lastEvent;
            firstTime = lastTime;
        }
        if (!event.is(MemoryEvent.SUBMISSION)) return;
        lastSubmission = event.get(MemoryEvent.SUBMISSION);
        lastQueue = event.get(MemoryEvent.QUEUE);
        if (firstSubmission == 0) {
            firstSubmission = lastSubmission;
            firstQueue = lastQueue;
        }
    }

    /** Adds the times at which the device allocated and freed it, after all events. */
    void findOnDevice(DeviceLifetimes lifetimes, Catalog catalog) {
        if (layer != Lifetime.QUEUE_ALLOCATION) return;
        alloca = lifetimes.find(QueueOperation.ALLOCA, id, firstSubmission, device, firstQueue);
        dealloca = lifetimes.find(QueueOperation.DEALLOCA, id, lastSubmission, device, lastQueue);
        if (!alloca.isValid() || !dealloca.isValid() || Unsigned.isLess(dealloca.end(), alloca.start())) return;
        startTick = alloca.start();
        endTick = dealloca.end();
        nanos = catalog.clock(device).nanos(endTick - startTick);
    }
}
