package dev.wavesmith.iree.report;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.Unsigned;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.ireeprof.Span;
import org.jspecify.annotations.Nullable;

/** The dispatches that a query chooses among the events of one kind, and their sums. */
final class Dispatches {
    /** What a report is about. It decides what {@code --id} means, and which sums are needed. */
    enum View {
        DISPATCH,
        EXECUTABLE,
        COMMAND,
        QUEUE,
        EXPLAIN
    }

    /** What all dispatches of one function to one queue share. {@code timing} is null if the filter rejects them. */
    private record Site(
            int queueIndex, Entry queue, @Nullable FunctionTiming timing) {}

    final Groups<FunctionTiming> functions = new Groups<>();
    final Groups<Submission> submissions = new Groups<>();
    final Longest longest = new Longest();

    private final Span span;
    private final Catalog catalog;
    private final Query query;
    private final View view;
    private final Groups<Site> sites = new Groups<>();
    private @Nullable Submission latest;
    private long total;

    Dispatches(Span span, Catalog catalog, Query query, View view) {
        this.span = span;
        this.catalog = catalog;
        this.query = query;
        this.view = view;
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

    /** Adds an event, and returns its function's key if it is a dispatch that the query chooses. */
    @Nullable
    Name add(Entry event) {
        if (span.operation(event) != QueueOperation.DISPATCH.code()) return null;
        total++;
        if (query.hasId() && id(event) != query.id()) return null;
        Site site = site(event);
        FunctionTiming function = site.timing();
        if (view == View.COMMAND) checkCommandBuffer(event);
        if (function == null) return null;
        function.last = event.position();
        if (addTo(function, event)) {
            long duration = span.end(event) - span.start(event);
            function.spread.add(Unsigned.toDouble(duration));
            if (view == View.EXPLAIN) longest.offer(duration, event);
        }
        if (view != View.DISPATCH && view != View.EXECUTABLE) addToSubmission(site, function.clock, event);
        return function.key;
    }

    private long id(Entry event) {
        return switch (view) {
            case DISPATCH, EXPLAIN -> span.id(event);
            case EXECUTABLE -> span.executable(event);
            case COMMAND -> span.commandBuffer(event);
            case QUEUE -> span.submission(event);
        };
    }

    /** The local-sync driver records no command buffers, so only those of device events must be known. */
    private void checkCommandBuffer(Entry event) {
        long id = span.commandBuffer(event);
        if (id != 0 && span.onDevice()) catalog.commandBuffer(event, id);
    }

    private Site site(Entry event) {
        long ordinal = span.function(event);
        long executable = span.executable(event);
        Site site = sites.get(ordinal, executable, span.deviceAndQueue(event), span.stream(event));
        return site != null ? site : newSite(event, ordinal, executable);
    }

    private Site newSite(Entry event, long ordinal, long executable) {
        int queue = catalog.queue(span, event);
        Name key = catalog.key(span, event);
        FunctionTiming timing = query.wants(key)
                ? functions.computeIfAbsent(
                        ordinal, executable, span.device(event), 0, () -> new FunctionTiming(span, event, key, catalog))
                : null;
        Site site = new Site(queue, catalog.queues().get(queue), timing);
        return sites.put(ordinal, executable, span.deviceAndQueue(event), span.stream(event), site);
    }

    /** Queues are judged by the device's times for whole submissions; all else is summed by command buffer. */
    private void addToSubmission(Site site, Clock clock, Entry event) {
        boolean byCommandBuffer = view == View.COMMAND || !span.onDevice();
        long commandBuffer = byCommandBuffer ? span.commandBuffer(event) : 0;
        if (byCommandBuffer && (commandBuffer == 0 || view == View.EXPLAIN)) return;
        long id = span.submission(event);
        int queue = site.queueIndex();
        Submission sum = latest;
        if (sum == null || sum.id != id || sum.commandBuffer != commandBuffer || sum.queueIndex != queue) {
            sum = submissions.computeIfAbsent(
                    id, commandBuffer, queue, 0, () -> new Submission(id, commandBuffer, queue, site.queue(), clock));
            latest = sum;
        }
        addTo(sum, event);
    }

    private boolean addTo(Timing timing, Entry event) {
        boolean valid = span.isValid(event);
        timing.add(valid, span.start(event), span.end(event));
        if (valid && !span.onDevice()) timing.addTiles(event.get(HostEvent.TILES), event.get(HostEvent.TILE_TIME));
        return valid;
    }
}
