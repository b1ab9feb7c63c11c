package dev.wavesmith.ireeprof;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Texts;
import dev.wavesmith.ireeprof.Events.HostEvent;
import org.jspecify.annotations.Nullable;

/** Notes the host operations that ended in an error. Several threads may feed it. */
public final class Failures {
    private long count;
    private @Nullable Entry first;

    /** Looks at a record of {@link Content#HOST_EXECUTION_EVENTS}. */
    public void check(Entry event) {
        if (hasFailed(event)) add(event, 1);
    }

    /** Looks at a run whose records agree in their status. */
    public void check(Entry run, int size) {
        if (hasFailed(run)) add(run, size);
    }

    public synchronized void report(Bundle bundle, Diagnostics diagnostics) {
        if (first == null) return;
        diagnostics.warn(
                bundle.name() + ": " + Texts.count(count, "operation") + " failed, so timings cover only part of"
                        + " the work; the first was the " + first.label(HostEvent.TYPE) + " of submission "
                        + Long.toUnsignedString(first.get(HostEvent.SUBMISSION)) + ", with "
                        + Labels.STATUS.name(first.get(HostEvent.STATUS)));
    }

    private static boolean hasFailed(Entry event) {
        long status = event.get(HostEvent.STATUS);
        return status != 0 && status != Field.NONE;
    }

    private synchronized void add(Entry event, int events) {
        count += events;
        if (first == null || event.position() < first.position()) first = event.snapshot();
    }
}
