package dev.wavesmith.llvmir.profile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** How the counts of a profile are distributed. LLVM derives from it what is hot and what is cold. */
public record ProfileSummary(
        Format format,
        Map<Count, Long> counts,
        OptionalLong isPartial,
        OptionalDouble partialRatio,
        List<Row> detailed) {
    /** Cutoffs are in millionths of the total count. */
    public static final long WHOLE = 1_000_000;

    private static final long HOT_CUTOFF = 990_000;
    private static final long COLD_CUTOFF = 999_999;

    /** The kind of profile, with the name that both notations use. */
    public enum Format {
        SAMPLE("SampleProfile"),
        INSTRUMENTATION("InstrProf"),
        CONTEXT_SENSITIVE("CSInstrProf");

        private final String text;

        Format(String text) {
            this.text = text;
        }

        static Optional<Format> named(String text) {
            for (Format format : values()) {
                if (format.text.equals(text)) return Optional.of(format);
            }
            return Optional.empty();
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** The six counts in the order of the metadata, with their keys there and their fields in MLIR. */
    public enum Count {
        TOTAL("TotalCount", "total_count"),
        MAX("MaxCount", "max_count"),
        MAX_INTERNAL("MaxInternalCount", "max_internal_count"),
        MAX_FUNCTION("MaxFunctionCount", "max_function_count"),
        COUNTS("NumCounts", "num_counts"),
        FUNCTIONS("NumFunctions", "num_functions");

        final String key;
        final String field;

        Count(String key, String field) {
            this.key = key;
            this.field = field;
        }
    }

    /** The {@code numCounts} largest counts, each at least {@code minCount}, reach {@code cutoff} of the total. */
    public record Row(long cutoff, long minCount, long numCounts) {}

    public long get(Count count) {
        return counts.getOrDefault(count, 0L);
    }

    /** A count is hot from this value up. Empty if the detailed summary stops short of 99%. */
    public OptionalLong hotThreshold() {
        return minCountAt(HOT_CUTOFF);
    }

    /** A count is cold from this value down. Empty if the detailed summary stops short of 99.9999%. */
    public OptionalLong coldThreshold() {
        return minCountAt(COLD_CUTOFF);
    }

    private OptionalLong minCountAt(long cutoff) {
        for (Row row : detailed) {
            if (Long.compareUnsigned(row.cutoff, cutoff) >= 0) return OptionalLong.of(row.minCount);
        }
        return OptionalLong.empty();
    }
}
