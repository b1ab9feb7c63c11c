package dev.wavesmith.iree.report;

import dev.wavesmith.base.KeyTable;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Decoded;
import dev.wavesmith.capture.Results;
import dev.wavesmith.capture.code.CodeLibrary;
import dev.wavesmith.capture.source.BundleTraces;
import dev.wavesmith.iree.report.TraceTally.Line;
import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.iree.row.Printer;
import dev.wavesmith.iree.row.Row;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.DispatchEvent;
import dev.wavesmith.ireeprof.Events.TraceRecord;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;
import dev.wavesmith.sqtt.token.Family;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code att}: the hits, cycles and stalls of each instruction in each thread trace. */
public final class AttReport {
    private static final Name UNKNOWN = Name.of("<unknown>");
    /** Enough to keep all threads busy, and few enough that their sums take little memory. */
    private static final int TRACES_AT_ONCE = 256;

    private static final int ADDRESS_DIGITS = 12;
    private static final int WIDE_COLUMN = 10;
    private static final int NARROW_COLUMN = 8;

    /** @param dispatch the traced dispatch's event, if that was recorded */
    private record Traced(Entry record, Name key, @Nullable Entry dispatch, TraceTally tally, int gfxip) {}

    private record Instruction(long trace, Line line) {}

    private static final Row<Traced> TRACE = new Columns<Traced>()
            .stored(TraceRecord.LAYOUT, Traced::record)
            .text("key", Traced::key)
            .count("gfxip", Traced::gfxip)
            .count("waves", t -> t.tally().waves)
            .count("occupancy", t -> t.tally().occupancyRecords)
            .count(
                    "instruction_events",
                    t -> t.tally().lines.stream().mapToLong(Line::hits).sum())
            .count("unique_pcs", t -> t.tally().lines.size())
            .count("info", t -> t.tally().faults)
            .flag("timed", t -> t.dispatch() != null)
            .written("workgroup_count", (t, out) -> appendArray(out, t, DispatchEvent.WORKGROUP_COUNT))
            .written("workgroup_size", (t, out) -> appendArray(out, t, DispatchEvent.WORKGROUP_SIZE))
            .count("duration_ticks", t -> Span.DISPATCH.duration(Objects.requireNonNull(t.dispatch())))
            .row("att_trace", "trace_id dispatch_event_id" + Event.COMMAND + Event.QUEUE + """
                    key raw_bytes=data_length gfxip waves occupancy instruction_events unique_pcs info
                    ?timed workgroup_count workgroup_size duration_ticks /
                    """, """
                    ATT trace {trace_id}
                      executable={executable_id} function={function_ordinal} name={key}
                      device={physical_device_ordinal} queue={queue_ordinal} submission={submission_id} \
                    command_buffer={command_buffer_id} {command_index=}
                    {?timed}  workgroups={workgroup_count} {workgroup_size=} {duration_ticks=}
                    {/}  raw_bytes={data_length} {gfxip=} {waves=} {occupancy=} instructions={instruction_events} \
                    {unique_pcs=} {info=}

                    pc             category   hits     duration   stall      instruction
                    """);

    private static final Row<Instruction> INSTRUCTION = new Columns<Instruction>()
            .count("trace_id", Instruction::trace)
            .count("code_object_id", i -> i.line().address().codeObject())
            .count("pc", i -> i.line().address().vaddr())
            .text("category", i -> Name.of(i.line().category().name()))
            .count("hits", i -> i.line().hits())
            .count("duration", i -> i.line().duration())
            .count("stall", i -> i.line().stall())
            .signed("first_time", i -> i.line().first())
            .signed("last_time", i -> i.line().last())
            .text("instruction", i -> Name.of("\t" + i.line().text()))
            .written("_aligned", (i, out) -> appendAligned(out, i.line()))
            .row("att_instruction", "{_aligned}\n");

    private final Report.Request request;
    private final Catalog catalog;
    private final BundleTraces traces;
    /** The position of each traced dispatch's event, or 0. */
    private final KeyTable events = new KeyTable(1);

    private final Set<String> warned = new HashSet<>();

    private AttReport(Report.Request request) {
        this.request = request;
        this.catalog = Catalog.readNamesAndClocks(request.bundle());
        this.traces = new BundleTraces(request.bundle(), new CodeLibrary(), List.of());
    }

    public static void print(Report.Request request) {
        AttReport report = new AttReport(request);
        List<Entry> all = BundleTraces.records(request.bundle());
        List<Entry> chosen = all.stream().filter(report::isChosen).toList();
        report.printSummary(report.findEvents(chosen));
        if (chosen.isEmpty()) {
            throw request.bundle()
                    .error(
                            all.isEmpty()
                                    ? "holds no thread trace; record some with --device_profiling_mode=executable-traces"
                                    : "holds " + Texts.count(all.size(), "thread trace") + ", but none that matches");
        }
        for (int from = 0; from < chosen.size(); from += TRACES_AT_ONCE) {
            report.printTraces(chosen.subList(from, Math.min(chosen.size(), from + TRACES_AT_ONCE)));
        }
    }

    private @Nullable Name name(Entry trace) {
        return catalog.functionName(trace.get(TraceRecord.EXECUTABLE), trace.get(TraceRecord.FUNCTION));
    }

    private boolean isChosen(Entry trace) {
        Query query = request.query();
        Name name = name(trace);
        return (query.wants(trace.get(TraceRecord.TRACE)) || query.wants(trace.get(TraceRecord.DISPATCH)))
                && (name == null ? !query.hasFilter() : query.wants(name));
    }

    /** Returns the number of all dispatch events. */
    private long findEvents(List<Entry> chosen) {
        for (Entry trace : chosen) eventRow(trace);
        long count = 0;
        for (Cursor event = request.bundle().cursor(Content.DISPATCH_EVENTS); event.next(); count++) {
            Span span = Span.DISPATCH;
            int row =
                    events.find(span.id(event), span.submission(event), span.commandBuffer(event), span.device(event));
            if (row >= 0 && events.get(row, 0) == 0) events.set(row, 0, event.position());
        }
        return count;
    }

    private int eventRow(Entry trace) {
        return events.add(
                trace.get(TraceRecord.DISPATCH),
                trace.get(TraceRecord.SUBMISSION),
                trace.get(TraceRecord.COMMAND_BUFFER),
                trace.get(TraceRecord.DEVICE));
    }

    private void printSummary(long dispatches) {
        Bundle bundle = request.bundle();
        request.out()
                .heading("profile: code_objects="
                        + bundle.entries(Content.EXECUTABLE_CODE_OBJECTS).size()
                        + " loads="
                        + bundle.entries(Content.EXECUTABLE_CODE_OBJECT_LOADS).size()
                        + " functions="
                        + bundle.entries(Content.EXECUTABLE_FUNCTIONS).size()
                        + " dispatches=" + dispatches
                        + " traces=" + bundle.chunks(Content.EXECUTABLE_TRACES).count() + "\n");
    }

    private void printTraces(List<Entry> records) {
        Results<TraceTally> results = new Capture(traces.dispatches(records), List.of(), request.diagnostics())
                .decode(Runtime.getRuntime().availableProcessors(), _ -> new TraceTally());
        Map<String, Decoded<TraceTally>> byName = new HashMap<>();
        for (Decoded<TraceTally> decoded : results.traces())
            byName.put(decoded.trace().name(), decoded);
        request.out().parts(records, (record, out) -> printTrace(record, byName.get(traces.name(record)), out));
        for (String warning : results.health().warnings()) {
            if (warned.add(warning)) request.diagnostics().warn(warning);
        }
    }

    /** A trace that could not be decoded is shown as empty. */
    private void printTrace(Entry record, @Nullable Decoded<TraceTally> decoded, Printer out) {
        TraceTally tally = decoded == null ? new TraceTally() : decoded.sink();
        int gfxip = decoded == null ? 0 : gfxip(decoded.trace().family());
        long position = events.get(eventRow(record), 0);
        Entry event = position == 0 ? null : request.bundle().cursor().seek(position);
        Name key = Objects.requireNonNullElse(name(record), UNKNOWN);
        out.print(TRACE, new Traced(record, key, event, tally, gfxip));
        for (Line line : tally.lines) out.print(INSTRUCTION, new Instruction(record.get(TraceRecord.TRACE), line));
        out.heading("");
    }

    private static int gfxip(Family family) {
        return switch (family) {
            case GFX9 -> 9;
            case GFX10 -> 10;
            case GFX11 -> 11;
            case GFX12, MI400 -> 12;
        };
    }

    private static void appendArray(TextBuffer out, Traced traced, Field array) {
        Entry event = Objects.requireNonNull(traced.dispatch());
        for (int i = 0; i < array.count(); i++) out.append(i == 0 ? '[' : ',').append(event.get(array.element(i)));
        out.append(']');
    }

    private static void appendAligned(TextBuffer out, Line line) {
        long address = line.address().vaddr();
        out.append('0').append('x');
        int digits = Math.max(ADDRESS_DIGITS, (Long.SIZE + 3 - Long.numberOfLeadingZeros(address)) / 4);
        for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4)
            out.append(HexFormat.of().toLowHexDigit((int) (address >>> shift)));
        int start = out.append(' ').size();
        start = pad(out.append(line.category().name()), start + WIDE_COLUMN);
        start = pad(out.append(line.hits()), start + NARROW_COLUMN);
        start = pad(out.append(line.duration()), start + WIDE_COLUMN);
        pad(out.append(line.stall()), start + WIDE_COLUMN);
        out.append('\t').append(line.text());
    }

    /** Fills a cell up to {@code end}, and returns where the next one starts. */
    private static int pad(TextBuffer out, int end) {
        return out.spaces(end - out.size()).append(' ').size();
    }
}
