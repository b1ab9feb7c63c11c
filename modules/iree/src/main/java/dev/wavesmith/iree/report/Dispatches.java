package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.Field;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.ireeprof.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The dispatches that a query chooses among the events of one kind, and their sums. */
final class Dispatches {
    /** What a report is about. It decides what {@code --id} means, and which sums are needed. */
    enum View {
        DISPATCH,
        EXECUTABLE,
        COMMAND,
        QUEUE,
        EXPLAIN;

        boolean hasSubmissions() {
            return this != DISPATCH && this != EXECUTABLE;
        }
    }

    /** The durations of a run's valid spans, each with its site. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Durations(int[] sites, long[] values, int size) {
        void addTo(@Nullable Spread[] spreads) {
            for (int i = 0; i < size; i++)
                Objects.requireNonNull(spreads[sites[i]]).add(Unsigned.toDouble(values[i]));
        }
    }

    final Groups<FunctionTiming> functions = new Groups<>();
    final Groups<Submission> submissions = new Groups<>();
    final Longest longest = new Longest();

    private final Span span;
    private final Catalog catalog;
    private final Query query;
    private final View view;
    private final boolean hasSpreads;
    /** The fields in which the spans of a run must agree. */
    private final Field[] shared;
    /** Numbers each function on each queue. */
    private final KeyTable sites = new KeyTable(0);

    /** A spread is rounded as IREE's is only if it takes all durations in their order, so they wait for the merge. */
    private final List<Durations> durations = new ArrayList<>();

    private final SpanRun run = new SpanRun();
    private final long[] ordinals = new long[Cursor.LONGEST_RUN];
    private final long[] executables = new long[Cursor.LONGEST_RUN];
    private final long[] ids = new long[Cursor.LONGEST_RUN];
    private final int[] rows = new int[Cursor.LONGEST_RUN];
    /** For each site its function, or null if the filter rejects it. */
    private @Nullable FunctionTiming[] bySite = new FunctionTiming[1];

    private long total;

    Dispatches(Span span, Catalog catalog, Query query, View view) {
        this.span = span;
        this.catalog = catalog;
        this.query = query;
        this.view = view;
        this.hasSpreads = view != View.COMMAND && view != View.QUEUE && !query.events();
        List<Field> fields = new ArrayList<>();
        if (view.hasSubmissions()) fields.addAll(List.of(span.submission(), span.commandBuffer()));
        if (!span.onDevice())
            fields.addAll(List.of(HostEvent.TYPE, HostEvent.STATUS, span.device(), span.queue(), span.stream()));
        this.shared = fields.toArray(new Field[0]);
    }

    /** The number of dispatches seen, whether the query chose them or not. */
    long total() {
        return total;
    }

    /** The sum over the chosen dispatches. */
    Timing matched() {
        Timing matched = new Timing();
        for (FunctionTiming function : functions.values()) matched.add(function);
        return matched;
    }

    /** Takes over the sums of the next part of the bundle. Only this fills in their spreads. */
    void merge(Dispatches part) {
        total += part.total;
        functions.merge(part.functions, FunctionTiming::extend);
        @Nullable Spread[] spreads = new Spread[part.sites.size()];
        for (int site = 0; site < spreads.length; site++) {
            FunctionTiming f = part.bySite[site];
            if (f != null)
                spreads[site] = Objects.requireNonNull(functions.get(f.ordinal, f.executable, f.device, 0)).spread;
        }
        for (Durations ofRun : part.durations) ofRun.addTo(spreads);
        submissions.merge(part.submissions, Timing::merge);
        longest.merge(part.longest);
    }

    /** Adds the frame's next run of events, and returns whether there was one. */
    boolean addRun(Cursor events, Failures failures) {
        int size = events.nextRun(shared);
        run.size = 0;
        if (size == 0) return false;
        if (!span.onDevice()) failures.check(events, size);
        if (span.operation(events) != QueueOperation.DISPATCH.code()) return true;
        total += size;
        run.load(span, events, size);
        if (!span.onDevice()) run.withTiles(events);
        if (query.hasId()) chooseById(events);
        if (run.size == 0) return true;
        findSites(events, size);
        if (view == View.COMMAND) checkCommandBuffer(events.pick(run.chosen[0]));
        if (query.hasFilter()) chooseByName();
        addToFunctions(events.pick(0).position(), events.length());
        if (hasSpreads) keepDurations();
        if (view == View.EXPLAIN) longest.offer(run, events);
        if (view.hasSubmissions() && run.size > 0 && !query.events()) addToSubmission(events);
        return true;
    }

    /** Visits the dispatches of the latest run that the query chose, each with its function's key. */
    void forEachChosen(Cursor events, Consumer<Name> visit) {
        for (int i = 0; i < run.size; i++) {
            events.pick(run.chosen[i]);
            visit.accept(function(run.chosen[i]).key);
        }
    }

    private void chooseById(Cursor events) {
        Field id = switch (view) {
            case DISPATCH, EXPLAIN -> span.id();
            case EXECUTABLE -> span.executable();
            case COMMAND -> span.commandBuffer();
            case QUEUE -> span.submission();
        };
        events.column(Objects.requireNonNull(id), ids);
        run.keep(i -> ids[i] == query.id());
    }

    private void chooseByName() {
        run.keep(i -> bySite[rows[i]] != null);
    }

    private void findSites(Cursor events, int size) {
        long queue = span.deviceAndQueue(events);
        long stream = span.stream(events);
        events.column(Objects.requireNonNull(span.function()), ordinals);
        events.column(Objects.requireNonNull(span.executable()), executables);
        if (sites.findAll(ordinals, executables, queue, stream, size, rows)) return;
        for (int chosen = 0; chosen < run.size; chosen++) {
            int i = run.chosen[chosen];
            int known = sites.size();
            rows[i] = sites.add(ordinals[i], executables[i], queue, stream);
            if (rows[i] == known) addSite(known, events.pick(i));
        }
    }

    private void addSite(int site, Entry event) {
        catalog.queue(span, event);
        Name key = catalog.key(span, event);
        if (site == bySite.length) bySite = Arrays.copyOf(bySite, 2 * site);
        if (!query.wants(key)) return;
        bySite[site] = functions.computeIfAbsent(
                span.function(event),
                span.executable(event),
                span.device(event),
                0,
                () -> new FunctionTiming(span, event, key, catalog));
    }

    private void addToFunctions(long position, long length) {
        for (int chosen = 0; chosen < run.size; chosen++) {
            int i = run.chosen[chosen];
            FunctionTiming function = function(i);
            function.last = position + i * length;
            function.add(run, i);
        }
    }

    private void keepDurations() {
        int[] ofSpans = new int[run.size];
        long[] values = new long[run.size];
        int size = 0;
        for (int chosen = 0; chosen < run.size; chosen++) {
            int i = run.chosen[chosen];
            ofSpans[size] = rows[i];
            values[size] = run.ends[i] - run.starts[i];
            if (run.valid[i]) size++;
        }
        durations.add(new Durations(ofSpans, values, size));
    }

    private FunctionTiming function(int index) {
        return Objects.requireNonNull(bySite[rows[index]]);
    }

    /** The local-sync driver records no command buffers, so only those of device events must be known. */
    private void checkCommandBuffer(Entry event) {
        long id = span.commandBuffer(event);
        if (id != 0 && span.onDevice()) catalog.commandBuffer(event, id);
    }

    /** Queues are judged by the device's times for whole submissions; all else is summed by command buffer. */
    private void addToSubmission(Entry event) {
        boolean byCommandBuffer = view == View.COMMAND || !span.onDevice();
        long commandBuffer = byCommandBuffer ? span.commandBuffer(event) : 0;
        if (byCommandBuffer && (commandBuffer == 0 || view == View.EXPLAIN)) return;
        long id = span.submission(event);
        int queue = catalog.queue(span, event);
        Submission sum = submissions.get(id, commandBuffer, queue, 0);
        if (sum == null) {
            sum = new Submission(id, commandBuffer, queue, catalog.queues().get(queue), function(run.chosen[0]).clock);
            submissions.put(id, commandBuffer, queue, 0, sum);
        }
        sum.add(run);
    }
}
