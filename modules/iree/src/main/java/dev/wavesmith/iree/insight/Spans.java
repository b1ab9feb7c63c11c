package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Groups;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Catalog;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Failures;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.ireeprof.Span;
import dev.wavesmith.ireeprof.TimeOrder;
import java.util.Objects;
import java.util.function.Consumer;

/** All timed work of a bundle, whether a device or the host's CPUs did it, each on the {@link Axis} of its device. */
public final class Spans {
    /** One span. It is valid only during its visit. */
    public final class View {
        private Entry event = catalog.bundle().cursor();
        private Span span = Span.HOST;
        private Axis axis = Axis.HOST;

        private View() {}

        public long device() {
            return span.device(event);
        }

        public long queue() {
            return event.get(span.queue());
        }

        public long submission() {
            return span.submission(event);
        }

        public Activity kind() {
            boolean dispatch = span.operation(event) == QueueOperation.DISPATCH.code();
            if (event.content() == Content.DISPATCH_EVENTS || (dispatch && !span.onDevice() && !wrapsDispatch())) {
                return Activity.DISPATCH;
            }
            return Activity.of(QueueOperation.of(span.operation(event)));
        }

        /** The function that a dispatch ran, or else the queue operation. */
        public String name() {
            if (kind() != Activity.DISPATCH)
                return QueueOperation.LABELS.name(span.operation(event)).toString();
            return catalog.anyKey(span.executable(event), span.function(event)).toString();
        }

        public long start() {
            return axis.time(span.start(event));
        }

        public long end() {
            return axis.time(span.end(event));
        }

        /** As {@code iree dispatch} gives it, which may be a little more exact than the end less the start. */
        public long duration() {
            return axis.duration(span.end(event) - span.start(event));
        }

        /** The time that all CPU workers together spent on a dispatch, or -1 if that was not recorded. */
        public long work() {
            return span.onDevice() || !event.is(HostEvent.TILES) ? -1 : Math.max(0, event.get(HostEvent.TILE_TIME));
        }

        Entry event() {
            return event;
        }

        Span layout() {
            return span;
        }

        /** The task driver records a lone dispatch twice: as such, and as the queue operation around it. */
        private boolean wrapsDispatch() {
            return event.is(HostEvent.DEFERRED) && !event.is(HostEvent.OF_COMMAND_BUFFER) && !event.is(HostEvent.TILES);
        }

        private View of(Entry record) {
            event = record;
            span = Objects.requireNonNull(Span.of(record.content()));
            axis = span.onDevice() ? axis(device()) : Axis.HOST;
            return this;
        }

        /** The start, or -1 if the span has no place on its device's axis. */
        private long place() {
            boolean placed =
                    span.isValid(event) && (span.onDevice() || axis(device()).isHost());
            long start = placed ? start() : -1;
            return start >= 0 && end() >= start ? start : -1;
        }
    }

    private static final Content[] TIMED = {
        Content.DISPATCH_EVENTS, Content.QUEUE_DEVICE_EVENTS, Content.HOST_EXECUTION_EVENTS
    };

    private final Catalog catalog;
    private final Groups<Axis> axes = new Groups<>();
    private final Failures failures = new Failures();
    private long recorded;

    public Spans(Bundle bundle) {
        catalog = Catalog.readNamesAndClocks(bundle);
        bundle.scan(this::survey, TIMED);
    }

    public Axis axis(long device) {
        return Objects.requireNonNullElse(axes.get(device, 0), Axis.HOST);
    }

    /** Visits the spans in the order of their starts. Those without valid times are left out. */
    public void walk(Consumer<View> visit) {
        Bundle bundle = catalog.bundle();
        View view = new View();
        TimeOrder.walk(
                bundle, bundle.frames(TIMED), event -> view.of(event).place(), event -> visit.accept(view.of(event)));
    }

    /** How many spans there are, valid or not. */
    long recorded() {
        return recorded;
    }

    Failures failures() {
        return failures;
    }

    private void survey(Cursor event) {
        Span span = Objects.requireNonNull(Span.of(event.content()));
        for (; event.nextRecord(); recorded++) {
            long device = span.device(event);
            if (!span.onDevice()) {
                failures.check(event);
            } else if (axes.get(device, 0) == null && span.isValid(event)) {
                axes.put(device, 0, 0, 0, Axis.of(catalog.clockSamples(device), span.start(event)));
            }
        }
    }
}
