package dev.wavesmith.iree.report;

import dev.wavesmith.base.Chains;
import dev.wavesmith.base.Groups;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Metadata.CommandBufferRecord;
import dev.wavesmith.ireeprof.Metadata.CommandRecord;
import dev.wavesmith.ireeprof.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code command}: each command buffer, its commands, and each time that it ran. */
public final class CommandReport {
    private static final String RUN_IDS = "={submission_id} queue={queue_ordinal} stream={stream_id}";

    private static final Row<Entry> BUFFER = Columns.of(CommandBufferRecord.LAYOUT)
            .row(
                    "command_buffer",
                    "command_buffer_id physical_device_ordinal mode command_categories queue_affinity",
                    """
            command_buffer {command_buffer_id}: device={physical_device_ordinal} {mode=} \
            categories={command_categories} {queue_affinity=}
            """);

    private static final Row<Submission> UNRECORDED_BUFFER = Submission.columns()
            .row(
                    "command_buffer",
                    "command_buffer {command_buffer_id}: device={physical_device_ordinal} metadata=unavailable\n");

    private static final Row<Event> COMMAND = Event.columns(Content.COMMAND_OPERATIONS)
            .written("_flags", (e, out) -> out.append(Long.toHexString(e.record.get(CommandRecord.FLAGS))))
            .flag("_dispatch", e -> is(e, CommandRecord.DISPATCH))
            .flag("_copy", e -> is(e, CommandRecord.COPY))
            .flag("_writes", e -> is(e, CommandRecord.COPY) || is(e, CommandRecord.FILL) || is(e, CommandRecord.UPDATE))
            .flag("_branch", e -> is(e, CommandRecord.BRANCH) || is(e, CommandRecord.CONDITIONAL_BRANCH))
            .row(
                    "command_operation",
                    "command_buffer_id command_index op" + RecordColumns.COMMAND_BLOCK + "key"
                            + RecordColumns.COMMAND_OPERANDS,
                    """
                        command[{command_index}]: {op=} flags=0x{_flags}\
                    {?block_structure} block={block_ordinal} local={block_command_ordinal}{/}\
                    {?_dispatch} executable={executable_id} function={function_ordinal} {key=} \
                    bindings={binding_count} workgroups={workgroup_count} {workgroup_size=}{/}\
                    {?_copy} source={source_ordinal} {source_offset=}{/}\
                    {?_writes} target={target_ordinal} {target_offset=} {length=}{/}\
                    {?_branch} target_block={target_block_ordinal} alternate_block={alternate_block_ordinal}{/}
                    """);

    private static final Row<Submission> DEVICE_RUN =
            Submission.deviceRow("command_execution", "command_buffer_id submission_id", "  submission" + RUN_IDS);

    private static final Row<Submission> HOST_RUN = Submission.columns()
            .count("span_ns", Timing::extent)
            .count("total_tile_count", Timing::tiles)
            .count("total_tile_duration_sum_ns", Timing::tileTime)
            .row(
                    "command_host_execution",
                    Event.HOST_TIMING + "command_buffer_id submission_id" + Event.QUEUE + """
                    dispatches valid invalid span_ns total_dispatch_ns total_tile_count total_tile_duration_sum_ns
                    """,
                    "  host_submission" + RUN_IDS + """
                     {dispatches=} {valid=} {invalid=} {span_ns=} {total_dispatch_ns=} tile_count={total_tile_count} \
                    tile_sum_ns={total_tile_duration_sum_ns}
                    """);

    private final Query query;
    private final Bundle bundle;
    private final Catalog catalog;
    private final Printer out;
    private final DispatchScan scan;
    /** The positions of the chosen commands of each command buffer, which only the text needs. */
    private final Chains commands = new Chains();

    private long matchedCommands;

    private CommandReport(Report.Request request) {
        this.query = request.query();
        this.bundle = request.bundle();
        this.catalog = Catalog.read(bundle);
        this.out = request.out();
        this.scan = DispatchScan.run(request, catalog, Dispatches.View.COMMAND);
    }

    public static void print(Report.Request request) {
        if (request.query().events()) {
            DispatchReport.printEvents(request, Dispatches.View.COMMAND);
            return;
        }
        CommandReport report = new CommandReport(request);
        request.bundle().scan(report::countCommands, Content.COMMAND_OPERATIONS);
        report.printSummary();
        if (request.out().isJson()) report.printByKind();
        else report.printByBuffer();
        if (report.catalog.commandBuffers().isEmpty()) {
            request.diagnostics()
                    .warn(request.bundle().name() + " describes no command buffers: the program used none, or its"
                            + " driver does not record them, as local-sync does not");
        }
    }

    private static boolean is(Event command, long type) {
        return command.record.get(CommandRecord.TYPE) == type;
    }

    /** The key of a command that the query chooses; otherwise null. */
    private @Nullable Name choose(Entry command) {
        if (!query.wants(command.get(CommandRecord.COMMAND_BUFFER))) return null;
        Name key = catalog.commandKey(command);
        return query.wants(key) || query.wants(command.label(CommandRecord.TYPE)) ? key : null;
    }

    private void countCommands(Cursor chunk) {
        while (chunk.nextRecord()) {
            if (choose(chunk) == null) continue;
            matchedCommands++;
            if (out.isJson()) continue;
            commands.add(catalog.findCommandBuffer(chunk.get(CommandRecord.COMMAND_BUFFER)), chunk.position());
        }
    }

    private void printSummary() {
        Columns<Boolean> summary = query.header()
                .put("command_buffers", catalog.commandBuffers().size())
                .put("executions", scan.device.submissions.size())
                .put("host_executions", scan.host.submissions.size())
                .put("command_operations", catalog.commandCount())
                .put("matched_command_operations", matchedCommands);
        out.print(scan.putCounts(summary).row("command_summary", """
                IREE HAL profile command-buffer summary
                filter: {filter}
                {command_buffers=} {executions=} {host_executions=} {command_operations=} \
                {matched_command_operations=}""" + DispatchScan.COUNTS_TEXT));
    }

    private List<Entry> chosenBuffers() {
        if (!query.hasId()) return catalog.commandBuffers();
        int index = catalog.findCommandBuffer(query.id());
        return index < 0 ? List.of() : List.of(catalog.commandBuffers().get(index));
    }

    private void printByKind() {
        out.printAll(BUFFER, chosenBuffers());
        out.records(bundle, bundle.frames(Content.COMMAND_OPERATIONS), (cursor, part) -> {
            Event command = new Event(catalog, cursor);
            while (cursor.next()) {
                Name key = choose(cursor);
                if (key != null) part.print(COMMAND, command.withKey(key));
            }
        });
        out.printAll(DEVICE_RUN, scan.device.submissions.values());
        out.printAll(HOST_RUN, scan.host.submissions.values());
    }

    private void printByBuffer() {
        Groups<List<Submission>> onDevice = byBuffer(scan.device);
        Groups<List<Submission>> onHost = byBuffer(scan.host);
        List<Entry> buffers = chosenBuffers();
        out.items(buffers.size(), (from, to, part) -> {
            Cursor cursor = bundle.cursor();
            Event command = new Event(catalog, cursor);
            for (Entry buffer : buffers.subList(from, to)) {
                long id = buffer.get(CommandBufferRecord.COMMAND_BUFFER);
                part.print(BUFFER, buffer);
                commands.forEach(
                        catalog.findCommandBuffer(id),
                        position -> part.print(COMMAND, command.withKey(catalog.commandKey(cursor.seek(position)))));
                part.printAll(DEVICE_RUN, Objects.requireNonNullElse(onDevice.get(id, 0), List.of()));
                part.printAll(HOST_RUN, Objects.requireNonNullElse(onHost.get(id, 0), List.of()));
            }
        });
        for (List<Submission> runs : onHost.values()) {
            if (catalog.findCommandBuffer(runs.getFirst().commandBuffer) >= 0) continue;
            out.print(UNRECORDED_BUFFER, runs.getFirst());
            out.printAll(HOST_RUN, runs);
        }
    }

    private static Groups<List<Submission>> byBuffer(Dispatches dispatches) {
        Groups<List<Submission>> runs = new Groups<>();
        for (Submission run : dispatches.submissions.values()) {
            runs.computeIfAbsent(run.commandBuffer, 0, ArrayList::new).add(run);
        }
        return runs;
    }
}
