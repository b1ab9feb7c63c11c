package dev.wavesmith.analysis.info;

import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.TokenScan;
import dev.wavesmith.sqtt.token.TokenType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one trace holds, beyond the decoder's own counts. */
final class Contents implements TraceSink {
    /** A damaged trace may claim any number of kernels. */
    private static final int MOST_KERNELS = 1024;

    private final Trace trace;
    /** By entry point. A kernel that had no wave on the traced unit is not looked up yet. */
    final Map<Address, @Nullable TracedKernel> kernels = new LinkedHashMap<>();

    Map<TokenType, Long> tokens = Map.of();

    Contents(Trace trace) {
        this.trace = trace;
    }

    @Override
    public Set<RecordKind> wants() {
        return Set.of(RecordKind.INSTRUCTIONS, RecordKind.OCCUPANCY);
    }

    @Override
    public void waveBegan(Wave wave) {
        if (kernels.size() < MOST_KERNELS) kernels.put(wave.entry(), wave.kernel());
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        boolean named = start && !entry.equals(Address.UNKNOWN);
        if (named && kernels.size() < MOST_KERNELS) kernels.putIfAbsent(entry, null);
    }

    @Override
    public void finished(TraceReport report) {
        tokens = trace.raw().map(TokenScan::count).orElse(Map.of());
    }
}
