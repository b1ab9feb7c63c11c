package dev.wavesmith.iree.insight;

import dev.wavesmith.base.KeyTable;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Cursor;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.QueueEvent;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.Span;

/** When the host submitted each queue operation, and when the operation's waits were met. */
final class Submissions {
    private static final int SUBMITTED = 0;
    private static final int READY = 1;

    private final KeyTable times = new KeyTable(READY + 1);

    Submissions(Bundle bundle) {
        Span span = Span.QUEUE;
        for (Cursor event = bundle.cursor(Content.QUEUE_EVENTS); event.next(); ) {
            if (span.submission(event) == 0) continue;
            int row = times.add(
                    span.submission(event), span.deviceAndQueue(event), span.stream(event), event.get(Frame.SESSION));
            times.set(row, SUBMITTED, event.get(QueueEvent.SUBMITTED));
            times.set(row, READY, event.get(QueueEvent.READY));
        }
    }

    /** The submission that an event belongs to, or -1. */
    int find(Span span, Entry event) {
        return times.find(
                span.submission(event), span.deviceAndQueue(event), span.stream(event), event.get(Frame.SESSION));
    }

    long submitted(int submission) {
        return times.get(submission, SUBMITTED);
    }

    /** A driver that cannot see the waits records no such time; the work is then issued as it is submitted. */
    long ready(int submission) {
        return Math.max(submitted(submission), times.get(submission, READY));
    }
}
