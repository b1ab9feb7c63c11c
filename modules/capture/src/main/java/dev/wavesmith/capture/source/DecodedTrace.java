package dev.wavesmith.capture.source;

import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.Decoding;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.token.Family;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** One shader engine's part of a decoded folder. */
record DecodedTrace(
        Path folder,
        String name,
        long dispatch,
        int engine,
        Family family,
        long bytes,
        List<Path> waves,
        DecodedCode code,
        boolean isSynthetic)
        implements Trace {
    static final String OCCUPANCY = "occupancy.json";

    @Override
    public Optional<MemorySegment> raw() {
        return Optional.empty();
    }

    @Override
    public Decoding decodeInto(TraceSink sink) {
        return new Decoding() {
            private final AtomicBoolean started = new AtomicBoolean();
            private final TraceReport report = new TraceReport();
            private volatile int wavesRead;

            @Override
            public void run() {
                if (started.getAndSet(true)) return;
                new DecodedRecords(DecodedTrace.this, sink, report).read();
                DecodedWaves reader = new DecodedWaves(code, sink, report);
                for (Path wave : waves) {
                    reader.read(wave);
                    wavesRead = reader.count();
                }
                if (isSynthetic) report.add(TraceReport.Count.SYNTHETIC, 1);
                sink.finished(report);
            }

            @Override
            public long bytesRead() {
                return bytes * wavesRead / Math.max(waves.size(), 1);
            }

            @Override
            public TraceReport report() {
                return report;
            }
        };
    }
}
