package dev.wavesmith.iree.report;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.base.Texts;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Decoded;
import dev.wavesmith.capture.Finding;
import dev.wavesmith.capture.Health;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code att}: the hits, cycles and stalls of each instruction in each thread trace. */
public final class AttReport {
    private static final Name UNKNOWN = Name.of("<unknown>");
    /** So little that a part's sums and text are still in the core's cache when they are written. */
    private static final long PART_BYTES = 128 << 10;

    private static final int ADDRESS_DIGITS = 12;
    private static final int WIDE_COLUMN = 10;
    private static final int NARROW_COLUMN = 8;

    /** @param dispatch the traced dispatch's event, if that was recorded */
    private record Traced(Entry record, Name key, @Nullable Entry dispatch, TraceTally tally, int gfxip) {}

    /** Traces that one thread decodes and prints, and what it found wrong with them. */
    private record Part(List<Entry> records, long bytes, List<Finding> findings) {}

    private record Instruction(long trace, Line line) {}

    private static final Row<Traced> TRACE = new Columns<Traced>()
            .stored(TraceRecord.LAYOUT, Traced::record)
            .text("key", Traced::key)
            .count("gfxip", Traced::gfxip)
            .count("waves", t -> t.tally().waves)
            .count("occupancy", t -> t.tally().occupancyRecords)
            .count("instruction_events", t -> t.tally().hits)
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
            .count("code_object_id", i -> i.line().codeObject())
            .count("pc", i -> i.line().code().address())
            .text("category", i -> Name.of(i.line().category().name()))
            .count("hits", i -> i.line().hits())
            .count("duration", i -> i.line().duration())
            .count("stall", i -> i.line().stall())
            .signed("first_time", i -> i.line().first())
            .signed("last_time", i -> i.line().last())
            .text("instruction", i -> Name.of("\t" + i.line().code().text()))
            .written("_aligned", (i, out) -> appendAligned(out, i.line()))
            .row("att_instruction", "{_aligned}\n");

    private final Report.Request request;
    private final Catalog catalog;
    private final BundleTraces traces;
    /** The position of each traced dispatch's event, or 0. */
    private final KeyTable events = new KeyTable(1);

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
        report.printTraces(parts(chosen));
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

    /** Keeps the engines of a dispatch together, since its health is judged by them all. */
    private static List<Part> parts(List<Entry> records) {
        List<Part> parts = new ArrayList<>();
        long bytes = 0;
        for (int from = 0, to = 1; to <= records.size(); to++) {
            Entry last = records.get(to - 1);
            bytes += last.length();
            if (to < records.size() && (bytes < PART_BYTES || isSameDispatch(last, records.get(to)))) continue;
            parts.add(new Part(records.subList(from, to), bytes, new ArrayList<>()));
            from = to;
            bytes = 0;
        }
        return parts;
    }

    private static boolean isSameDispatch(Entry one, Entry other) {
        return one.get(TraceRecord.DISPATCH) == other.get(TraceRecord.DISPATCH)
                && one.get(TraceRecord.SUBMISSION) == other.get(TraceRecord.SUBMISSION)
                && one.get(TraceRecord.SHADER_ENGINE) != other.get(TraceRecord.SHADER_ENGINE);
    }

    private void printTraces(List<Part> parts) {
        int cores = Runtime.getRuntime().availableProcessors();
        long bytes = parts.stream().mapToLong(Part::bytes).sum();
        // A part with more than one core's share of the work gets more threads.
        request.out()
                .parts(parts, (part, out) -> printPart(part, (int) Math.ceilDiv(cores * part.bytes(), bytes), out));
        List<Finding> findings = new ArrayList<>();
        for (Part part : parts) findings.addAll(part.findings());
        new Health(findings).warnings().forEach(request.diagnostics()::warn);
    }

    private void printPart(Part part, int threads, Printer out) {
        Results<TraceTally> results = new Capture(traces.dispatches(part.records()), List.of(), Diagnostics.IGNORE)
                .decode(threads, _ -> new TraceTally());
        Map<String, Decoded<TraceTally>> byName = new HashMap<>();
        for (Decoded<TraceTally> decoded : results.traces())
            byName.put(decoded.trace().name(), decoded);
        Cursor cursor = request.bundle().cursor();
        for (Entry record : part.records()) printTrace(record, byName.get(traces.name(record)), cursor, out);
        part.findings().addAll(results.health().findings());
    }

    /** A trace that could not be decoded is shown as empty. */
    private void printTrace(Entry record, @Nullable Decoded<TraceTally> decoded, Cursor cursor, Printer out) {
        TraceTally tally = decoded == null ? new TraceTally() : decoded.sink();
        int gfxip = decoded == null ? 0 : gfxip(decoded.trace().family());
        long position = events.get(eventRow(record), 0);
        Entry event = position == 0 ? null : cursor.seek(position);
        Name key = Objects.requireNonNullElse(name(record), UNKNOWN);
        out.print(TRACE, new Traced(record, key, event, tally, gfxip));
        long id = record.get(TraceRecord.TRACE);
        for (Line line : tally.lines) out.print(INSTRUCTION, new Instruction(id, line));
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
        out.append("0x").appendHex(line.code().address(), ADDRESS_DIGITS);
        int start = out.append(' ').size();
        start = pad(out.append(line.category().name()), start + WIDE_COLUMN);
        start = pad(out.append(line.hits()), start + NARROW_COLUMN);
        start = pad(out.append(line.duration()), start + WIDE_COLUMN);
        pad(out.append(line.stall()), start + WIDE_COLUMN);
        out.append('\t').append(line.code().text());
    }

    /** Fills a cell up to {@code end}, and returns where the next one starts. */
    private static int pad(TextBuffer out, int end) {
        return out.spaces(end - out.size()).append(' ').size();
    }
}
