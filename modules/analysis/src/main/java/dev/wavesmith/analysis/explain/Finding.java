package dev.wavesmith.analysis.explain;

import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.WaveRun;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a kernel is slow. Cycles are summed over the traced waves.
 *
 * @param evidence whole sentences
 * @param exposed the cycles in which it left a SIMD with nothing to do, those of waves that it held up at barriers too
 * @param bound the most cycles that mending it could save
 * @param instructions those to change, the costliest first
 * @param wave the wave to look at, if one stands out
 */
public record Finding(
        Topic topic,
        String title,
        List<String> evidence,
        String nextStep,
        long exposed,
        long bound,
        List<Executed> instructions,
        @Nullable WaveRun wave) {
    public enum Topic {
        GLOBAL_LATENCY,
        LDS_LATENCY,
        SCALAR_LATENCY,
        SPILLS,
        STRONG_WAITS,
        MEMORY_PIPE,
        LDS_PIPE,
        BARRIERS,
        LATE_WAVE,
        DEPENDENCIES,
        NOPS,
        BRANCHES,
        GAPS,
        SLEEP,
        SHORT_WAVES,
        OCCUPANCY,
        SMALL_GRID,
        TAIL,
        MATRIX_BOUND,
        ISSUE_BOUND,
        NO_CODE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
