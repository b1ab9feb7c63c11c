package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Events.DispatchEvent;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.Events.QueueDeviceEvent;
import dev.wavesmith.ireeprof.Events.QueueEvent;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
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

        Sum(Kind kind, long deviceAndQueue, long executable, long commandBuffer, long subject) {
            this.kind = kind;
            this.deviceAndQueue = deviceAndQueue;
            this.executable = executable;
            this.commandBuffer = commandBuffer;
            this.subject = subject;
        }

        private void addEvent(SpanRun run, int i, long[] moreOperations, long[] morePayloads) {
            add(run.valid[i], run.starts[i], run.ends[i]);
            // Here, unlike in the other reports, the tiles of an invalid span count.
            if (run.hasTiles && run.tiles[i] != 0) addTiles(run.tiles[i], Math.max(0, run.tileTimes[i]));
            operations += moreOperations[i];
            payload = Unsigned.add(payload, morePayloads[i]);
        }

        private void add(Sum other) {
            merge(other);
            operations += other.operations;
            payload = Unsigned.add(payload, other.payload);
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

    /**
     * The dispatches that one side timed. Each event is added to one site, which stands for its function and its
     * command; at the end, each site is added to the rows that it belongs to.
     */
    private final class Sites {
        private final Span span;
        private final Field command;
        private final Table functions;
        private final Table commandBuffers;
        private final Kind commands;
        private final KeyTable keys = new KeyTable(0);
        private final List<Sum> sums = new ArrayList<>();

        Sites(Span span, Field command, Kind functions, Kind commandBuffers, Kind commands) {
            this.span = span;
            this.command = command;
            this.functions = new Table(functions);
            this.commandBuffers = new Table(commandBuffers);
            this.commands = commands;
        }

        /** The run's events must share a queue and a command buffer. */
        void add(Cursor events) {
            long queue = span.deviceAndQueue(events);
            long buffer = span.commandBuffer(events);
            events.column(Objects.requireNonNull(span.function()), subjects);
            events.column(command, executables);
            for (int i = 0; i < run.size; i++) subjects[i] = KeyTable.pair(subjects[i], executables[i]);
            events.column(Objects.requireNonNull(span.executable()), executables);
            if (!keys.findAll(subjects, executables, buffer, queue, run.size, found)) addSites(queue, buffer);
            addToSites();
        }

        void finish() {
            for (Sum site : sums) {
                if (hasFunction(site)) function(site).add(site);
                if (site.commandBuffer != 0) commandBuffer(site).add(site);
            }
        }

        private void addToSites() {
            for (int i = 0; i < run.size; i++) sums.get(found[i]).addEvent(run, i, operations, payloads);
        }

        private void addSites(long queue, long buffer) {
            for (int i = 0; i < run.size; i++) {
                found[i] = keys.add(subjects[i], executables[i], buffer, queue);
                if (found[i] < sums.size()) continue;
                Sum site = new Sum(commands, queue, executables[i], buffer, subjects[i]);
                sums.add(site);
                // Rows stand in the order of their first events.
                if (hasFunction(site)) function(site);
                if (buffer != 0) commandBuffer(site);
                if (buffer != 0 && (site.subject & Field.NONE) != Field.NONE) rows.add(site);
            }
        }

        private Sum function(Sum site) {
            return functions.get(site.deviceAndQueue, site.executable, 0, site.subject | Field.NONE);
        }

        private Sum commandBuffer(Sum site) {
            return commandBuffers.get(site.deviceAndQueue, 0, site.commandBuffer, NO_FUNCTION);
        }

        private static boolean hasFunction(Sum site) {
            return site.executable != 0 && site.subject >>> Integer.SIZE != Field.NONE;
        }
    }

    private static final long NO_FUNCTION = KeyTable.pair(Field.NONE, Field.NONE);

    private final List<Sum> rows = new ArrayList<>();

    private final Failures failures;

    private final Sites onDevice = new Sites(
            Span.DISPATCH,
            DispatchEvent.COMMAND,
            Kind.DISPATCH_FUNCTION,
            Kind.DISPATCH_COMMAND_BUFFER,
            Kind.DISPATCH_COMMAND_OPERATION);
    private final Sites onHost = new Sites(
            Span.HOST,
            HostEvent.COMMAND,
            Kind.HOST_EXECUTION_FUNCTION,
            Kind.HOST_EXECUTION_COMMAND_BUFFER,
            Kind.HOST_EXECUTION_COMMAND_OPERATION);
    private final Table deviceOperations = new Table(Kind.QUEUE_DEVICE_OPERATION);
    private final Table submittedOperations = new Table(Kind.QUEUE_HOST_OPERATION);
    private final Table hostOperations = new Table(Kind.HOST_EXECUTION_QUEUE_OPERATION);
    private final Table memoryOperations = new Table(Kind.MEMORY_LIFECYCLE);

    // The current run.
    private final SpanRun run = new SpanRun();
    private final long[] operations = new long[Cursor.LONGEST_RUN];
    private final long[] payloads = new long[Cursor.LONGEST_RUN];
    private final long[] subjects = new long[Cursor.LONGEST_RUN];
    private final long[] executables = new long[Cursor.LONGEST_RUN];
    private final int[] found = new int[Cursor.LONGEST_RUN];

    private Statistics(Failures failures) {
        this.failures = failures;
    }

    /** All rows, in the order of their first events. */
    static List<Sum> of(Bundle bundle, Failures failures) {
        Map<Kind, Groups<Sum>> known = new EnumMap<>(Kind.class);
        List<Sum> rows = new ArrayList<>();
        Consumer<Statistics> merge = part -> {
            part.onDevice.finish();
            part.onHost.finish();
            for (Sum row : part.rows) {
                Groups<Sum> sums = known.computeIfAbsent(row.kind, _ -> new Groups<>());
                Sum earlier = sums.get(row.subject, row.commandBuffer, row.executable, row.deviceAndQueue);
                if (earlier != null) earlier.add(row);
                else rows.add(sums.put(row.subject, row.commandBuffer, row.executable, row.deviceAndQueue, row));
            }
        };
        bundle.scanInParts(
                () -> new Statistics(failures),
                Statistics::addChunk,
                merge,
                Content.DISPATCH_EVENTS,
                Content.QUEUE_DEVICE_EVENTS,
                Content.QUEUE_EVENTS,
                Content.HOST_EXECUTION_EVENTS,
                Content.MEMORY_EVENTS);
        return rows;
    }

    private void addChunk(Cursor chunk) {
        switch (chunk.content()) {
            case DISPATCH_EVENTS -> addDispatches(chunk);
            case HOST_EXECUTION_EVENTS -> addHostEvents(chunk);
            case MEMORY_EVENTS -> addMemoryEvents(chunk);
            case QUEUE_EVENTS ->
                addQueueEvents(chunk, Span.QUEUE, submittedOperations, QueueEvent.OPERATIONS, QueueEvent.PAYLOAD);
            default ->
                addQueueEvents(
                        chunk,
                        Span.QUEUE_DEVICE,
                        deviceOperations,
                        QueueDeviceEvent.OPERATIONS,
                        QueueDeviceEvent.PAYLOAD);
        }
    }

    private void addDispatches(Cursor events) {
        for (int size; (size = events.nextRun(DispatchEvent.COMMAND_BUFFER)) > 0; ) {
            run.load(Span.DISPATCH, events, size);
            Arrays.fill(operations, 0, size, 0);
            Arrays.fill(payloads, 0, size, 0);
            onDevice.add(events);
        }
    }

    private void addHostEvents(Cursor events) {
        Field[] shared = {HostEvent.TYPE, HostEvent.STATUS, HostEvent.COMMAND_BUFFER, HostEvent.DEVICE, HostEvent.QUEUE
        };
        for (int size; (size = events.nextRun(shared)) > 0; ) {
            failures.check(events, size);
            run.load(Span.HOST, events, size).withTiles(events);

            addOperations(events, Span.HOST, hostOperations, HostEvent.OPERATIONS, HostEvent.PAYLOAD);
            onHost.add(events);
        }
    }

    private void addQueueEvents(Cursor events, Span span, Table table, Field operationCount, Field payloadLength) {
        Field[] shared = {Objects.requireNonNull(span.operation()), span.commandBuffer(), span.device(), span.queue()};
        for (int size; (size = events.nextRun(shared)) > 0; ) {
            run.load(span, events, size);
            addOperations(events, span, table, operationCount, payloadLength);
        }
    }

    private void addOperations(Cursor events, Span span, Table table, Field operationCount, Field payloadLength) {
        events.column(operationCount, operations);
        events.column(payloadLength, payloads);
        Sum sum = table.get(span.deviceAndQueue(events), 0, span.commandBuffer(events), span.operation(events));
        for (int i = 0; i < run.size; i++) sum.addEvent(run, i, operations, payloads);
    }

    private void addMemoryEvents(Cursor event) {
        while (event.nextRecord()) {
            long queue = KeyTable.pair(event.get(MemoryEvent.DEVICE), event.get(MemoryEvent.QUEUE));
            Sum sum = memoryOperations.get(queue, 0, 0, event.get(MemoryEvent.TYPE));
            sum.add(false, 0, 0);
            sum.payload = Unsigned.add(sum.payload, event.get(MemoryEvent.LENGTH));
        }
    }
}
