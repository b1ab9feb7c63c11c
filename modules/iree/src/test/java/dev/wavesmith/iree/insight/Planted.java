package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Glob;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.BundleWriter;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Events.HostEvent;
import dev.wavesmith.ireeprof.Events.MemoryEvent;
import dev.wavesmith.ireeprof.Events.QueueEvent;
import dev.wavesmith.ireeprof.MemoryOperation;
import dev.wavesmith.ireeprof.Metadata.FunctionRecord;
import dev.wavesmith.ireeprof.QueueOperation;
import dev.wavesmith.testkit.Corpus;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A bundle whose every event a test chooses. */
final class Planted {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final BundleWriter out = new BundleWriter(bytes);
    private final List<String> functions = new ArrayList<>();
    private long now = 1000;

    static BundleProfile corpus(String name) {
        return BundleProfile.open(Corpus.path("ireeprof/" + name + "/input.ireeprof"), Glob.ALL);
    }

    Planted submit(long submission, long submitted, long ready) {
        out.frame(Content.QUEUE_EVENTS).record().set(QueueEvent.SUBMISSION, submission);
        out.set(QueueEvent.SUBMITTED, submitted).set(QueueEvent.READY, ready);
        return this;
    }

    Planted span(QueueOperation operation, long submission, long start, long end) {
        out.frame(Content.HOST_EXECUTION_EVENTS).record().set(HostEvent.TYPE, operation.code());
        out.set(HostEvent.SUBMISSION, submission).set(HostEvent.START, start).set(HostEvent.END, end);
        return this;
    }

    Planted dispatch(String function, long submission, long start, long end) {
        if (!functions.contains(function)) {
            out.frame(Content.EXECUTABLE_FUNCTIONS).record().set(FunctionRecord.EXECUTABLE, 1);
            out.set(FunctionRecord.FUNCTION, functions.size()).set(FunctionRecord.NAME, function);
            functions.add(function);
        }
        span(QueueOperation.DISPATCH, submission, start, end);
        out.set(HostEvent.EXECUTABLE, 1).set(HostEvent.FUNCTION, functions.indexOf(function));
        return this;
    }

    /** Dispatches a function several times, one straight after the other. */
    Planted repeat(String function, int count, long duration) {
        for (int i = 0; i < count; i++, now += duration) dispatch(function, 1, now, now + duration);
        return this;
    }

    Planted memory(MemoryOperation operation, long id, long length, long time) {
        out.frame(Content.MEMORY_EVENTS).record().set(MemoryEvent.TYPE, operation.code());
        out.set(MemoryEvent.ALLOCATION, id).set(MemoryEvent.LENGTH, length).set(MemoryEvent.TIME, time);
        return this;
    }

    BundleProfile profile() {
        out.close();
        return BundleProfile.of(new Bundle("planted", MemorySegment.ofArray(bytes.toByteArray())), Glob.ALL);
    }
}
