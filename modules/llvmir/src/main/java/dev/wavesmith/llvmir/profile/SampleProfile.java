package dev.wavesmith.llvmir.profile;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.llvmir.SourceText;
import dev.wavesmith.llvmir.profile.ProfileSummary.Count;
import dev.wavesmith.llvmir.profile.ProfileSummary.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** An LLVM sample profile: counts by function, inlining stack and source line. */
public final class SampleProfile {
    private static final long[] CUTOFFS = {
        10_000, 100_000, 200_000, 300_000, 400_000, 500_000, 600_000, 700_000, 800_000, 900_000, 950_000, 990_000,
        999_000, 999_900, 999_990, 999_999
    };

    private final SortedMap<String, FunctionSamples> functions = new TreeMap<>();

    /** Reads the text format. The contexts of a context-sensitive profile are merged by function, as LLVM's summary does. */
    public static SampleProfile parse(SourceText source) {
        return new SampleProfileReader(source).read();
    }

    /** The entry of a function by its mangled name; it is made if need be. */
    public FunctionSamples function(String name) {
        return functions.computeIfAbsent(name, _ -> new FunctionSamples());
    }

    public int functionCount() {
        return functions.size();
    }

    public void writeTo(TextBuffer out) {
        functions.forEach((name, samples) -> {
            out.append(name).append(':').appendUnsigned(samples.total());
            out.append(':').appendUnsigned(samples.head()).append('\n');
            samples.writeBody(out, 1);
        });
    }

    /** The summary that LLVM's sample loader puts into a module. */
    public ProfileSummary summary() {
        LongStream.Builder all = LongStream.builder();
        long largestHead = 0;
        for (FunctionSamples samples : functions.values()) {
            samples.forEachCount(all);
            if (Long.compareUnsigned(samples.head(), largestHead) > 0) largestHead = samples.head();
        }
        // This maps unsigned descending order onto signed ascending order, and back.
        long[] descending = all.build()
                .map(count -> count ^ Long.MAX_VALUE)
                .sorted()
                .map(count -> count ^ Long.MAX_VALUE)
                .toArray();
        long total = total(descending);

        Map<Count, Long> counts = new EnumMap<>(Count.class);
        counts.put(Count.TOTAL, total);
        counts.put(Count.MAX, descending.length == 0 ? 0 : descending[0]);
        counts.put(Count.MAX_INTERNAL, 0L);
        counts.put(Count.MAX_FUNCTION, largestHead);
        counts.put(Count.COUNTS, (long) descending.length);
        counts.put(Count.FUNCTIONS, (long) functions.size());
        return new ProfileSummary(
                ProfileSummary.Format.SAMPLE,
                counts,
                OptionalLong.of(0),
                OptionalDouble.of(0),
                rows(descending, total));
    }

    private static long total(long[] counts) {
        long total = 0;
        for (long count : counts) {
            total += count;
            if (Long.compareUnsigned(total, count) < 0) {
                throw new SummaryFault("the profile's counts add up to more than the 64 bits of a summary");
            }
        }
        return total;
    }

    private static List<Row> rows(long[] descending, long total) {
        List<Row> rows = new ArrayList<>();
        int taken = 0;
        long sum = 0;
        for (long cutoff : CUTOFFS) {
            long wanted = new BigInteger(Long.toUnsignedString(total))
                    .multiply(BigInteger.valueOf(cutoff))
                    .divide(BigInteger.valueOf(ProfileSummary.WHOLE))
                    .longValue();
            while (Long.compareUnsigned(sum, wanted) < 0) {
                long value = descending[taken];
                for (; taken < descending.length && descending[taken] == value; taken++) sum += value;
            }
            rows.add(new Row(cutoff, taken == 0 ? 0 : descending[taken - 1], taken));
        }
        return rows;
    }
}
