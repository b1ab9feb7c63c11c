package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Chunks;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Metadata.QueueRecord;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.ireeprof.Span;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** {@code queue}: each queue's submissions, and its operations as the host and the device saw them. */
public final class QueueReport {
    private static final String IDS_TEXT = "={event_id} type={op} submission={submission_id} ";
    private static final String OPERANDS_TEXT =
            "command_buffer={command_buffer_id} allocation={allocation_id} ops={operation_count} ";

    private static final Row<Entry> QUEUE = Columns.of(QueueRecord.LAYOUT)
            .row("queue", "queue device={physical_device_ordinal} ordinal={queue_ordinal} stream={stream_id}\n");

    private static final Row<Submission> SUBMISSION =
            Submission.deviceRow("queue_submission", "submission_id", "  submission={submission_id}");

    private final Query query;
    private final Bundle bundle;
    private final Catalog catalog;
    private final Printer out;
    private final LongPredicate wantedOperations;

    private final Section onDevice = new Section(
            Content.QUEUE_DEVICE_EVENTS,
            "queue_device_event",
            "event_id op flags submission_id command_buffer_id allocation_id" + Event.QUEUE + """
            operation_count payload_length start_tick end_tick duration_ticks valid clock_fit_available duration_ns
            """,
            "  device_event" + IDS_TEXT + OPERANDS_TEXT
                    + "ticks={duration_ticks} {valid=}{?duration_ns_available} ns={duration_ns}{/}\n");

    private final Section onHost = new Section(
            Content.HOST_EXECUTION_EVENTS,
            "host_execution_event",
            "event_id op flags status_code" + Event.COMMAND + "allocation_id" + Event.QUEUE
                    + "operation_count payload_length tile_count tile_duration_sum_ns" + Event.HOST_TIME
                    + "start_host_time_ns end_host_time_ns duration_ns valid",
            "  host_execution_event" + IDS_TEXT + OPERANDS_TEXT
                    + "tiles={tile_count} ns={duration_ns} tile_sum_ns={tile_duration_sum_ns} {valid=}\n");

    private final Section submitted = new Section(
            Content.QUEUE_EVENTS,
            "queue_event",
            "event_id op flags" + RecordColumns.QUEUE_EVENT,
            "  event" + IDS_TEXT + """
            strategy={dependency_strategy} submit={host_time_ns} ready={ready_host_time_ns} waits={wait_count} \
            signals={signal_count} barriers={barrier_count} ops={operation_count} bytes={payload_length}
            """);

    /** The events of one kind. They are counted in a first pass and printed in a second, so none is kept. */
    private final class Section {
        private final Content content;
        private final Span span;
        private final Row<Event> row;
        /** For each queue, the frames in which it has chosen events. */
        private final Groups<BitSet> frames = new Groups<>();

        private long total;
        private long matched;

        Section(Content content, String type, String json, String text) {
            this.content = content;
            this.span = Objects.requireNonNull(Span.of(content));
            this.row = Event.columns(content).row(type, json, text);
        }

        void count(Cursor chunk) {
            Entry latest = null;
            while (chunk.nextRecord()) {
                total++;
                if (!isChosen(chunk)) continue;
                matched++;
                if (latest != null && isOn(latest, chunk)) continue;
                int queue = catalog.queue(span, chunk);
                frames.computeIfAbsent(queue, 0, BitSet::new).set(chunk.frame());
                latest = catalog.queues().get(queue);
            }
        }

        void printAll() {
            print(bundle.frames(content), this::isChosen);
        }

        void printQueue(int queue) {
            BitSet ofQueue = frames.get(queue, 0);
            Entry record = catalog.queues().get(queue);
            if (ofQueue != null) print(ofQueue, event -> isChosen(event) && isOn(record, event));
        }

        private void print(BitSet chosenFrames, Predicate<Entry> chosen) {
            out.records(bundle, chosenFrames, (cursor, part) -> {
                Event event = new Event(catalog, cursor);
                while (cursor.next()) {
                    if (chosen.test(cursor)) part.print(row, event);
                }
            });
        }

        private boolean isOn(Entry queue, Entry event) {
            return span.stream(event) == queue.get(QueueRecord.STREAM)
                    && span.deviceAndQueue(event)
                            == KeyTable.pair(queue.get(QueueRecord.DEVICE), queue.get(QueueRecord.QUEUE));
        }

        private boolean isChosen(Entry event) {
            return query.wants(span.submission(event)) && wantedOperations.test(span.operation(event));
        }
    }

    private QueueReport(Report.Request request) {
        this.query = request.query();
        this.bundle = request.bundle();
        this.catalog = Catalog.read(bundle);
        this.out = request.out();
        this.wantedOperations = query.wanted(QueueOperation.LABELS, QueueOperation.values().length);
    }

    public static void print(Report.Request request) {
        if (request.query().events()) DispatchReport.printEvents(request, Dispatches.View.QUEUE);
        else new QueueReport(request).printAll(request);
    }

    private void printAll(Report.Request request) {
        List<Section> sections = List.of(onDevice, onHost, submitted);
        for (Section section : sections) bundle.scan(section::count, section.content);
        DispatchScan scan = DispatchScan.run(request, catalog, Dispatches.View.QUEUE);
        printSummary(scan);
        List<Submission> submissions = scan.device.submissions.values();
        if (out.isJson()) {
            out.printAll(QUEUE, catalog.queues());
            out.printAll(SUBMISSION, submissions);
            sections.forEach(Section::printAll);
        } else {
            List<List<Submission>> byQueue = Submission.byQueue(catalog, submissions);
            for (int queue = 0; queue < byQueue.size(); queue++) {
                out.print(QUEUE, catalog.queues().get(queue));
                out.printAll(SUBMISSION, byQueue.get(queue));
                for (Section section : sections) section.printQueue(queue);
            }
        }
        request.explainIfEmpty(
                onDevice.total + onHost.total + submitted.total + scan.device.total(),
                onDevice.matched + onHost.matched + submitted.matched + submissions.size(),
                "queue events",
                "--device_profiling_mode=queue-events");
    }

    private void printSummary(DispatchScan scan) {
        Chunks chunks = bundle.chunks(onDevice.content, onHost.content, submitted.content);
        Columns<Boolean> summary = query.header()
                .put("queues", catalog.queues().size())
                .put("queue_events", submitted.matched)
                .put("queue_device_events", onDevice.matched)
                .put("host_execution_events", onHost.matched)
                .put("truncated_chunks", chunks.truncated())
                .put("dropped_records", chunks.dropped())
                .put("submissions", scan.device.submissions.size());
        scan.putCounts(summary).put("host_command_executions", scan.host.submissions.size());
        out.print(summary.row("queue_summary", """
                IREE HAL profile queue summary
                filter: {filter}
                {queues=} {queue_events=} {queue_device_events=} {host_execution_events=} {truncated_chunks=} \
                {dropped_records=} {submissions=} {matched_dispatches=} valid={valid_dispatches} \
                invalid={invalid_dispatches}
                host_dispatches: matched={matched_host_dispatches} valid={valid_host_dispatches} \
                invalid={invalid_host_dispatches} command_executions={host_command_executions}
                """));
    }
}
