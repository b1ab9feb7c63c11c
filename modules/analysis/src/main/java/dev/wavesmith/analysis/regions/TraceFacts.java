package dev.wavesmith.analysis.regions;

import dev.wavesmith.capture.Trace;
import dev.wavesmith.markers.ClockLayout;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.token.TokenType;
import dev.wavesmith.sqtt.wave.WavePlace;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What must be known of a trace before its first marker. Where only its end tells, the trace is read twice. */
final class TraceFacts {
    private static final int UNKNOWN = -1;
    /** A raw trace gives a wave's instructions every few thousand records, so older changes are of no more use. */
    private static final int CHANGES_KEPT = 1 << 14;

    private record Domain(int cu, int simd, ClockLayout clock) {}

    private final boolean raw;
    private final MarkerListener listener;
    private final Map<Domain, TraceDelay> delays = new HashMap<>();
    private int tracedCu;
    private boolean learnedLate;
    private boolean settled;

    TraceFacts(Trace trace, MarkerListener listener) {
        this.listener = listener;
        this.raw = trace.raw().isPresent();
        this.tracedCu = trace.raw()
                .flatMap(Header::find)
                .map(header -> new WavePlace(header.family().format(), TokenType.HEADER).cu(header.word()))
                .orElse(UNKNOWN);
    }

    boolean isTraced(int cu) {
        return cu == tracedCu;
    }

    /** A decoded folder has no header, and gives its instructions after all its markers. */
    void sawInstructionsOn(int cu, boolean afterMarkers) {
        if (tracedCu != UNKNOWN) return;
        tracedCu = cu;
        learnedLate = afterMarkers;
    }

    Timeline newTimeline() {
        return new Timeline(raw ? CHANGES_KEPT : Integer.MAX_VALUE);
    }

    @Nullable
    TraceDelay delay(int cu, int simd, ClockLayout clock) {
        return clock.isPacked()
                ? delays.computeIfAbsent(new Domain(cu, simd, clock), _ -> new TraceDelay(clock))
                : null;
    }

    /** Markers with a clock have their true times in the second reading, and all others in the first. */
    MarkerListener listener(ClockLayout clock) {
        return clock.isPacked() == settled ? listener : MarkerListener.NONE;
    }

    /** Ends the first reading, and says whether a second would differ. */
    boolean settle() {
        settled = true;
        boolean differs = learnedLate || (!delays.isEmpty() && !listener.equals(MarkerListener.NONE));
        for (TraceDelay delay : delays.values()) differs |= delay.settle();
        return differs;
    }
}
