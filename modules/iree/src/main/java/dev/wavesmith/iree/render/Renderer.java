package dev.wavesmith.iree.render;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Parallel;
import dev.wavesmith.base.Spool;
import dev.wavesmith.iree.report.Export;
import dev.wavesmith.iree.report.Query;
import dev.wavesmith.iree.report.Report;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.perfetto.TraceWriter;
import dev.wavesmith.perfetto.Track;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Makes a Perfetto trace of a bundle or of its export. */
public final class Renderer {
    private static final int MARKS_PER_PART = 1024;

    private final String name;
    private final ExportFile file;
    private final Definitions definitions;
    private final Timeline timeline;
    /** The records that were not exported, because nothing is drawn for them. */
    private final long unread;

    private long written;

    private Renderer(String name, MemorySegment export, long unread) {
        this.name = name;
        this.unread = unread;
        try {
            file = new ExportFile(export);
            checkSchema(name, file);
            definitions = new Definitions(file);
            timeline = new Timeline(file, definitions);
        } catch (JsonRow.Malformed e) {
            throw located(name, e);
        }
    }

    public static Renderer ofExport(String name, MemorySegment export) {
        return new Renderer(name, export, 0);
    }

    /** The bundle's export passes through a temporary file. */
    public static Renderer of(Bundle bundle, Diagnostics diagnostics) {
        Report export = request -> Export.printWithout(request, Content.COMMAND_REGION_EVENTS);
        long regions = 0;
        for (Cursor region = bundle.cursor(Content.COMMAND_REGION_EVENTS); region.next(); ) regions++;
        return new Renderer(
                bundle.name(), Spool.map(out -> export.print(bundle, Query.ALL, true, out, diagnostics)), regions);
    }

    public long tally(Tally tally) {
        return timeline.tally(tally) + (tally == Tally.RECORDS ? unread : 0);
    }

    /** The number of bytes that {@link #writeTo} has written. */
    public long written() {
        return written;
    }

    public void writeTo(OutputStream out) {
        TraceWriter head = new TraceWriter();
        for (Track track : timeline.tracks.all()) head.describe(track);
        drain(head, out);
        List<Mark> marks = timeline.marks;
        List<List<Mark>> parts = new ArrayList<>();
        for (int from = 0; from < marks.size(); from += MARKS_PER_PART) {
            parts.add(marks.subList(from, Math.min(marks.size(), from + MARKS_PER_PART)));
        }
        long epoch = epoch(marks);
        Queue<MarkEncoder> spare = new ConcurrentLinkedQueue<>();
        Function<List<Mark>, MarkEncoder> encode = part -> {
            MarkEncoder encoder =
                    Objects.requireNonNullElseGet(spare.poll(), () -> new MarkEncoder(file, definitions, epoch));
            for (Mark mark : part) encoder.encode(mark);
            return encoder;
        };
        try {
            Parallel.inOrder(
                    parts, Math.min(parts.size(), Runtime.getRuntime().availableProcessors()), encode, encoder -> {
                        drain(encoder.trace, out);
                        spare.add(encoder);
                    });
        } catch (JsonRow.Malformed e) {
            throw located(name, e);
        }
    }

    /** The trace starts at its first event. Diagnostics have no time. */
    private static long epoch(List<Mark> marks) {
        for (Mark mark : marks) {
            if (mark.kind() != Mark.Kind.DIAGNOSTIC) return mark.time();
        }
        return 0;
    }

    private void drain(TraceWriter trace, OutputStream out) {
        written += trace.size();
        trace.drainTo(out);
    }

    private static void checkSchema(String name, ExportFile file) {
        List<JsonRow> schemas = new ArrayList<>();
        file.forEach(EnumSet.of(RowType.SCHEMA), (_, row) -> schemas.add(file.keep(row)));
        if (schemas.isEmpty() || !schemas.getFirst().text("format", "").equals(Export.FORMAT)) {
            throw new InputException(name + " is neither a bundle nor the output of `iree-profile export --format="
                    + Export.FORMAT + "`: it has no schema row of that format");
        }
        long version = schemas.getFirst().number("schema_version");
        if (version != Export.SCHEMA_VERSION) {
            throw new InputException(name + " has schema version " + version + ", not " + Export.SCHEMA_VERSION
                    + "; render the bundle itself instead");
        }
    }

    private static InputException located(String name, JsonRow.Malformed fault) {
        return new InputException(
                name + ":" + (fault.line + 1) + ": not a valid JSONL row: " + fault.getMessage(), fault);
    }
}
