package dev.wavesmith.iree.report;

import dev.wavesmith.iree.row.Columns;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Clock;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Name;
import dev.wavesmith.ireeprof.Span;
import org.jspecify.annotations.Nullable;

/** A record that is being printed, with what the catalog knows about it. One is reused for a run of rows. */
final class Event {
    static final String HOST_TIME = " host_time_domain='iree_host_time_ns' ";
    static final String HOST_TIMING = " timing_source='host_execution_event' time_domain='iree_host_time_ns'"
            + " duration_time_domain='iree_host_duration_ns' ";
    static final String QUEUE = " physical_device_ordinal queue_ordinal stream_id ";
    static final String COMMAND = " submission_id command_buffer_id command_index executable_id function_ordinal ";

    final Catalog catalog;
    final Entry record;
    final DerivedTime derived = new DerivedTime();

    @Nullable
    Name key;

    private Clock clock = Clock.UNKNOWN;
    private long clockDevice = -1;

    Event(Catalog catalog, Entry record) {
        this.catalog = catalog;
        this.record = record;
    }

    /** The record's stored fields and its key; for a span also its duration, as ticks and as nanoseconds. */
    static Columns<Event> columns(Content content) {
        Columns<Event> columns =
                new Columns<Event>().stored(content.layout(), e -> e.record).text("key", e -> e.key);
        Span span = Span.of(content);
        if (span == null) return columns;
        columns.flag("valid", e -> span.isValid(e.record));
        if (!span.onDevice()) return columns.signed("duration_ns", e -> span.duration(e.record));
        return columns.count("duration_ticks", e -> span.duration(e.record))
                .flag("clock_fit_available", e -> e.clock(span).isFitted())
                .flag("duration_ns_available", e -> e.nanos(span) != Clock.NO_TIME)
                .signed("duration_ns", e -> Math.max(e.nanos(span), 0));
    }

    Event withKey(@Nullable Name name) {
        key = name;
        return this;
    }

    Event derive(Span span) {
        derived.derive(span, record, clock(span));
        return this;
    }

    private Clock clock(Span span) {
        long device = span.device(record);
        if (device != clockDevice) clock = catalog.clock(device);
        clockDevice = device;
        return clock;
    }

    private long nanos(Span span) {
        return span.isValid(record) ? clock(span).nanos(span.duration(record)) : Clock.NO_TIME;
    }
}
