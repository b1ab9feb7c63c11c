package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.DispatchEvent;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.Events.QueueDeviceEvent;
import dev.wavesmith.ireeprof.Events.QueueEvent;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sums that {@code statistics} shows: every event counts in a few rows, from its command up to its queue. */
final class Statistics {
    /** A row's unit of time, in the order of its code. */
    enum Domain {
        NONE,
        DEVICE_TICK,
        IREE_HOST_TIME_NS
    }

    /** What a row sums. The codes start at 1. */
    enum Kind {
        DISPATCH_FUNCTION(Domain.DEVICE_TICK),
        DISPATCH_COMMAND_BUFFER(Domain.DEVICE_TICK),
        DISPATCH_COMMAND_OPERATION(Domain.DEVICE_TICK),
        QUEUE_DEVICE_OPERATION(Domain.DEVICE_TICK),
        QUEUE_HOST_OPERATION(Domain.IREE_HOST_TIME_NS),
        HOST_EXECUTION_FUNCTION(Domain.IREE_HOST_TIME_NS),
        HOST_EXECUTION_COMMAND_BUFFER(Domain.IREE_HOST_TIME_NS),
        HOST_EXECUTION_COMMAND_OPERATION(Domain.IREE_HOST_TIME_NS),
        HOST_EXECUTION_QUEUE_OPERATION(Domain.IREE_HOST_TIME_NS),
        MEMORY_LIFECYCLE(Domain.NONE);

        final Domain domain;

        Kind(Domain domain) {
            this.domain = domain;
        }
    }

    /** One row. Ids that its kind does not tell apart are 0, and ordinals {@link Field#NONE}. */
    static final class Sum extends Timing {
        final Kind kind;
        final long deviceAndQueue;
        final long executable;
        final long commandBuffer;
        /** For a queue or memory operation its code, else the ordinals of a function and a command. */
        final long subject;

        long operations;
        long payload;
        /** For a command, the rows of its function and its command buffer. */
        private @Nullable Sum function;

        private @Nullable Sum owner;

        Sum(Kind kind, long deviceAndQueue, long executable, long commandBuffer, long subject) {
            this.kind = kind;
            this.deviceAndQueue = deviceAndQueue;
            this.executable = executable;
            this.commandBuffer = commandBuffer;
            this.subject = subject;
        }
    }

    /** The rows of one kind. */
    private final class Table {
        private final Kind kind;
        private final Groups<Sum> sums = new Groups<>();
        private @Nullable Sum latest;

        Table(Kind kind) {
            this.kind = kind;
        }

        Sum get(long queue, long executable, long commandBuffer, long subject) {
            Sum sum = latest;
            if (sum != null
                    && sum.subject == subject
                    && sum.commandBuffer == commandBuffer
                    && sum.executable == executable
                    && sum.deviceAndQueue == queue) return sum;
            sum = sums.get(subject, commandBuffer, executable, queue);
            if (sum == null) {
                sum = new Sum(kind, queue, executable, commandBuffer, subject);
                rows.add(sums.put(subject, commandBuffer, executable, queue, sum));
            }
            latest = sum;
            return sum;
        }
    }

    /** The tables for dispatches that one side timed. */
    private record DispatchTables(Table functions, Table commandBuffers, Table commands) {}

    private static final long NO_FUNCTION = KeyTable.pair(Field.NONE, Field.NONE);

    /** In the order of their first events. */
    final List<Sum> rows = new ArrayList<>();

    final Failures failures = new Failures();

    private final DispatchTables onDevice = new DispatchTables(
            new Table(Kind.DISPATCH_FUNCTION),
            new Table(Kind.DISPATCH_COMMAND_BUFFER),
            new Table(Kind.DISPATCH_COMMAND_OPERATION));
    private final DispatchTables onHost = new DispatchTables(
            new Table(Kind.HOST_EXECUTION_FUNCTION),
            new Table(Kind.HOST_EXECUTION_COMMAND_BUFFER),
            new Table(Kind.HOST_EXECUTION_COMMAND_OPERATION));
    private final Table deviceOperations = new Table(Kind.QUEUE_DEVICE_OPERATION);
    private final Table submittedOperations = new Table(Kind.QUEUE_HOST_OPERATION);
    private final Table hostOperations = new Table(Kind.HOST_EXECUTION_QUEUE_OPERATION);
    private final Table memoryOperations = new Table(Kind.MEMORY_LIFECYCLE);

    // The current event, which is added to several rows.
    private boolean valid;
    private long start;
    private long end;
    private long operations;
    private long payload;
    private long tiles;
    private long tileTime;

    Statistics(Bundle bundle) {
        bundle.scan(
                this::addChunk,
                Content.DISPATCH_EVENTS,
                Content.QUEUE_DEVICE_EVENTS,
                Content.QUEUE_EVENTS,
                Content.HOST_EXECUTION_EVENTS,
                Content.MEMORY_EVENTS);
    }

    private void addChunk(Cursor chunk) {
        switch (chunk.content()) {
            case DISPATCH_EVENTS -> addDispatches(chunk);
            case HOST_EXECUTION_EVENTS -> addHostEvents(chunk);
            case MEMORY_EVENTS -> addMemoryEvents(chunk);
            case QUEUE_EVENTS ->
                addOperations(chunk, Span.QUEUE, submittedOperations, QueueEvent.OPERATIONS, QueueEvent.PAYLOAD);
            default ->
                addOperations(
                        chunk,
                        Span.QUEUE_DEVICE,
                        deviceOperations,
                        QueueDeviceEvent.OPERATIONS,
                        QueueDeviceEvent.PAYLOAD);
        }
    }

    private void addDispatches(Cursor event) {
        while (event.nextRecord()) {
            load(Span.DISPATCH, event, 0, 0);
            addDispatch(Span.DISPATCH, event, event.get(DispatchEvent.COMMAND), onDevice);
        }
    }

    private void addHostEvents(Cursor event) {
        while (event.nextRecord()) {
            failures.check(event);
            load(Span.HOST, event, event.get(HostEvent.OPERATIONS), event.get(HostEvent.PAYLOAD));
            tiles = event.get(HostEvent.TILES);
            tileTime = tiles == 0 ? 0 : Math.max(0, event.get(HostEvent.TILE_TIME));
            addOperation(Span.HOST, event, hostOperations);
            addDispatch(Span.HOST, event, event.get(HostEvent.COMMAND), onHost);
        }
    }

    private void addOperations(Cursor event, Span span, Table table, Field operationCount, Field payloadLength) {
        while (event.nextRecord()) {
            load(span, event, event.get(operationCount), event.get(payloadLength));
            addOperation(span, event, table);
        }
    }

    private void addMemoryEvents(Cursor event) {
        while (event.nextRecord()) {
            long queue = KeyTable.pair(event.get(MemoryEvent.DEVICE), event.get(MemoryEvent.QUEUE));
            Sum sum = memoryOperations.get(queue, 0, 0, event.get(MemoryEvent.TYPE));
            sum.add(false, 0, 0);
            sum.payload = Unsigned.add(sum.payload, event.get(MemoryEvent.LENGTH));
        }
    }

    private void load(Span span, Entry event, long operationCount, long payloadLength) {
        valid = span.isValid(event);
        start = span.start(event);
        end = span.end(event);
        operations = operationCount;
        payload = payloadLength;
        tiles = 0;
    }

    private void addOperation(Span span, Entry event, Table table) {
        addTo(table.get(span.deviceAndQueue(event), 0, span.commandBuffer(event), span.operation(event)));
    }

    private void addDispatch(Span span, Entry event, long command, DispatchTables tables) {
        long queue = span.deviceAndQueue(event);
        long executable = span.executable(event);
        long buffer = span.commandBuffer(event);
        long subject = KeyTable.pair(span.function(event), command);
        // A command that ran before leads to its other rows, which saves looking them up.
        Sum known = tables.commands().sums.get(subject, buffer, executable, queue);
        if (known != null) {
            addTo(known);
            addTo(known.function);
            addTo(known.owner);
            return;
        }
        Sum function =
                span.hasFunction(event) ? tables.functions().get(queue, executable, 0, subject | Field.NONE) : null;
        Sum owner = buffer != 0 ? tables.commandBuffers().get(queue, 0, buffer, NO_FUNCTION) : null;
        addTo(function);
        addTo(owner);
        if (owner == null || command == Field.NONE) return;
        Sum added = tables.commands().get(queue, executable, buffer, subject);
        added.function = function;
        added.owner = owner;
        addTo(added);
    }

    private void addTo(@Nullable Sum sum) {
        if (sum == null) return;
        sum.add(valid, start, end);
        sum.operations += operations;
        if (payload != 0) sum.payload = Unsigned.add(sum.payload, payload);
        if (tiles != 0) sum.addTiles(tiles, tileTime);
    }
}
