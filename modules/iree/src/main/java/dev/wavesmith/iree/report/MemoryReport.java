package dev.wavesmith.iree.report;

import dev.wavesmith.base.Parallel;
import dev.wavesmith.iree.report.MemoryLedger.Depth;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Chunks;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.MemoryOperation;
import dev.wavesmith.ireeprof.MemoryOperation.Lifetime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;

/** {@code memory}: what each device and pool held. JSONL and {@code --id} add each allocation, and JSONL each event. */
public final class MemoryReport {
    private static final String DEVICE_TEXT = """
            device[{physical_device_ordinal}]: {events=} slab_acquire/release={slab_acquires}/{slab_releases} \
            pool_reserve/materialize/release/wait={pool_reserves}/{pool_materializes}/{pool_releases}/{pool_waits} \
            queue_alloca/dealloca={queue_allocas}/{queue_deallocas} \
            buffer_allocate/free={buffer_allocates}/{buffer_frees} \
            buffer_import/unimport={buffer_imports}/{buffer_unimports}
            """;

    /** A balance of a device, with its names in JSONL and in text. */
    private record Line(String prefix, String title, Lifetime layer, boolean materialized) {}

    private static final List<Line> LINES = List.of(
            new Line("slab_", "slab_provider_events", Lifetime.SLAB, false),
            new Line("pool_reserved_", "pool_reservations", Lifetime.POOL_RESERVATION, false),
            new Line("pool_materialized_", "pool_materializations", Lifetime.POOL_RESERVATION, true),
            new Line("queue_inflight_", "queue_inflight_allocations", Lifetime.QUEUE_ALLOCATION, false),
            new Line("buffer_", "buffer_allocations", Lifetime.BUFFER_ALLOCATION, false),
            new Line("imported_buffer_", "buffer_imports", Lifetime.IMPORTED_BUFFER, false));

    private final Bundle bundle;
    private final Query query;
    private final Printer out;
    private final LongPredicate wantedOperations;
    private final MemoryLedger ledger;
    private long total;
    private long truncated;

    private MemoryReport(Report.Request request, Depth depth) {
        this.bundle = request.bundle();
        this.query = request.query();
        this.out = request.out();
        this.wantedOperations = query.wanted(MemoryOperation.LABELS, MemoryOperation.values().length);
        this.ledger = new MemoryLedger(depth);
    }

    public static void print(Report.Request request) {
        boolean listsAllocations = request.out().isJson() || request.query().hasId();
        MemoryReport report = new MemoryReport(request, listsAllocations ? Depth.ALLOCATIONS : Depth.POOLS);
        if (listsAllocations) {
            report.printWithAllocations();
        } else {
            report.book();
            report.printTotals();
        }
        request.explainIfEmpty(
                report.total, report.ledger.eventCount(), "memory events", "--device_profiling_mode=memory-events");
    }

    /** A device's counts and balances. */
    static Columns<MemoryLedger.Device> deviceColumns() {
        Columns<MemoryLedger.Device> columns = new Columns<MemoryLedger.Device>()
                .count("physical_device_ordinal", d -> d.ordinal)
                .count("events", d -> Arrays.stream(d.counts).sum());
        for (MemoryOperation operation : MemoryOperation.values()) {
            if (operation == MemoryOperation.UNKNOWN) continue;
            columns.count(MemoryOperation.LABELS.name(operation.code()) + "s", d -> d.counts[operation.code()]);
        }
        for (Line line : LINES) {
            Balance.addColumns(
                    columns,
                    line.prefix(),
                    d -> line.materialized() ? d.layer(line.layer()).materialized : d.layer(line.layer()).lifecycle);
        }
        return columns;
    }

    private boolean isChosen(Entry event) {
        return (query.wants(event.get(MemoryEvent.EVENT)) || query.wants(event.get(MemoryEvent.ALLOCATION)))
                && wantedOperations.test(event.get(MemoryEvent.TYPE));
    }

    private void book() {
        bundle.scan(this::addChunk, Content.MEMORY_EVENTS);
    }

    private void addChunk(Cursor event) {
        for (; event.nextRecord(); total++) {
            if (!isChosen(event)) continue;
            ledger.add(event);
            if (event.is(Frame.TRUNCATED)) truncated++;
        }
    }

    private void printWithAllocations() {
        Catalog catalog = Catalog.read(bundle);
        CompletableFuture<Void> booked = CompletableFuture.runAsync(this::book);
        if (out.isJson()) printEvents(catalog);
        DeviceLifetimes lifetimes = new DeviceLifetimes(catalog);
        Parallel.join(booked);
        printTotals();
        out.items(ledger.allocationCount(), (from, to, part) -> {
            Cursor event = bundle.cursor();
            for (int i = from; i < to; i++) {
                Allocation allocation = new Allocation(ledger.poolOf(i));
                ledger.events.forEach(i, position -> allocation.replay(event.seek(position)));
                allocation.findOnDevice(lifetimes, catalog);
                part.print(Allocation.ROW, allocation);
            }
        });
    }

    private void printEvents(Catalog catalog) {
        Row<Entry> row = Columns.of(MemoryEvent.LAYOUT).row("memory_event", RecordColumns.MEMORY_EVENT, "");
        out.records(bundle, bundle.frames(Content.MEMORY_EVENTS, Content.QUEUE_DEVICE_EVENTS), (event, part) -> {
            while (event.next()) {
                if (event.content() == Content.QUEUE_DEVICE_EVENTS) DeviceLifetimes.check(catalog, event);
                else if (isChosen(event)) part.print(row, event);
            }
        });
    }

    private void printTotals() {
        Chunks chunks = bundle.chunks(Content.MEMORY_EVENTS);
        out.print(query.headerWithId()
                .put("total_events", total)
                .put("matched_events", ledger.eventCount())
                .put("truncated_chunks", chunks.truncated())
                .put("dropped_records", chunks.dropped())
                .put("truncated_matched_events", truncated)
                .put("devices", ledger.devices.size())
                .put("pools", ledger.pools.size())
                .put("allocation_lifecycles", ledger.allocationCount())
                .put("open_allocation_lifecycles", ledger.openAllocations())
                .put("partial_lifecycle_closes", ledger.partialCloses())
                .row("memory_summary", """
                        IREE HAL profile memory summary
                        filter: {filter}
                        {?_has_id}id_filter: {id_filter}
                        {/}events: total={total_events} matched={matched_events} {truncated_chunks=} {dropped_records=} \
                        truncated_matched={truncated_matched_events} {devices=} {pools=} {allocation_lifecycles=} \
                        open_lifecycles={open_allocation_lifecycles} partial_closes={partial_lifecycle_closes}
                        """));
        StringBuilder text = new StringBuilder(DEVICE_TEXT);
        for (Line line : LINES) text.append("  " + line.title() + ": " + Balance.text(line.prefix()) + "\n");
        out.printAll(deviceColumns().row("memory_device", text.toString()), ledger.devices.values());
        out.printAll(Pool.ROW, ledger.pools.values());
    }
}
