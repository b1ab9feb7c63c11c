package dev.wavesmith.sqtt;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Feeds several sinks from one pass over a trace. Each gets only the kinds of record that it asked for. */
public final class TeeSink implements TraceSink {
    private final TraceSink[] all;
    private final TraceSink[][] byKind = new TraceSink[RecordKind.values().length][];
    private final Set<RecordKind> wanted = EnumSet.noneOf(RecordKind.class);

    public TeeSink(List<? extends TraceSink> sinks) {
        all = sinks.toArray(TraceSink[]::new);
        for (TraceSink sink : all) wanted.addAll(sink.wants());
        for (RecordKind kind : RecordKind.values()) {
            byKind[kind.ordinal()] =
                    sinks.stream().filter(sink -> sink.wants().contains(kind)).toArray(TraceSink[]::new);
        }
    }

    @Override
    public Set<RecordKind> wants() {
        return wanted;
    }

    @Override
    public void waveBegan(Wave wave) {
        for (TraceSink sink : all) sink.waveBegan(wave);
    }

    @Override
    public void instructions(Wave wave, Records records) {
        for (TraceSink sink : wanting(RecordKind.INSTRUCTIONS)) sink.instructions(wave, records);
    }

    @Override
    public void states(Wave wave, States states) {
        for (TraceSink sink : wanting(RecordKind.STATES)) sink.states(wave, states);
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        for (TraceSink sink : all) sink.waveEnded(wave, end);
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        for (TraceSink sink : wanting(RecordKind.OCCUPANCY)) sink.occupancy(time, cu, simd, slot, start, entry);
    }

    @Override
    public void perf(long time, int cu, int bank, int c0, int c1, int c2, int c3) {
        for (TraceSink sink : wanting(RecordKind.PERF)) sink.perf(time, cu, bank, c0, c1, c2, c3);
    }

    @Override
    public void shaderData(long time, int cu, int simd, int slot, int value, int flags) {
        for (TraceSink sink : wanting(RecordKind.SHADERDATA)) sink.shaderData(time, cu, simd, slot, value, flags);
    }

    @Override
    public void realtime(long time, long clock) {
        for (TraceSink sink : wanting(RecordKind.REALTIME)) sink.realtime(time, clock);
    }

    @Override
    public void otherSimd(long time, int cu, Category category, int cycles) {
        for (TraceSink sink : wanting(RecordKind.OTHER_SIMD)) sink.otherSimd(time, cu, category, cycles);
    }

    @Override
    public void event(Event event) {
        for (TraceSink sink : wanting(RecordKind.EVENTS)) sink.event(event);
    }

    @Override
    public void catchUp() {
        for (TraceSink sink : all) sink.catchUp();
    }

    @Override
    public void finished(TraceReport report) {
        for (TraceSink sink : all) sink.finished(report);
    }

    private TraceSink[] wanting(RecordKind kind) {
        return byKind[kind.ordinal()];
    }
}
