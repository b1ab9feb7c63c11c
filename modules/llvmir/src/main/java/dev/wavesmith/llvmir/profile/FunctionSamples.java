package dev.wavesmith.llvmir.profile;

import dev.wavesmith.base.TextBuffer;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/** The counts of one function, or of one inlined copy of it. Counts add up, and stop at the largest value. */
public final class FunctionSamples {
    /** A line counted from the function's first, and which of the blocks on that line. */
    public record Location(int lineOffset, int discriminator) implements Comparable<Location> {
        public static final int LARGEST_OFFSET = 0xFFFF;

        @Override
        public int compareTo(Location other) {
            return lineOffset != other.lineOffset
                    ? Integer.compare(lineOffset, other.lineOffset)
                    : Integer.compareUnsigned(discriminator, other.discriminator);
        }

        @Override
        public String toString() {
            return lineOffset + (discriminator == 0 ? "" : "." + Integer.toUnsignedString(discriminator));
        }
    }

    private final SortedMap<Location, Long> body = new TreeMap<>();
    private final SortedMap<Location, SortedMap<String, Long>> calls = new TreeMap<>();
    private final SortedMap<Location, SortedMap<String, FunctionSamples>> inlined = new TreeMap<>();
    private long head;

    /** How often the function was entered. */
    public long head() {
        return head;
    }

    public void addHead(long count) {
        head = sum(head, count);
    }

    public void add(Location location, long count) {
        body.merge(location, count, FunctionSamples::sum);
    }

    /** Counts calls that were not inlined. They are written only if the location has a count of its own. */
    public void addCalls(Location location, String callee, long count) {
        calls.computeIfAbsent(location, _ -> new TreeMap<>()).merge(callee, count, FunctionSamples::sum);
    }

    /** The copy of {@code callee} that was inlined at a location; it is made if need be. */
    public FunctionSamples inlined(Location location, String callee) {
        return inlined.computeIfAbsent(location, _ -> new TreeMap<>())
                .computeIfAbsent(callee, _ -> new FunctionSamples());
    }

    /** The sum of the counts, those of inlined functions included. */
    public long total() {
        long[] total = {0};
        forEachCount(count -> total[0] = sum(total[0], count));
        return total[0];
    }

    void forEachCount(LongConsumer action) {
        for (long count : body.values()) action.accept(count);
        for (Map<String, FunctionSamples> callees : inlined.values()) {
            for (FunctionSamples callee : callees.values()) callee.forEachCount(action);
        }
    }

    void writeBody(TextBuffer out, int depth) {
        body.forEach((location, count) -> {
            out.spaces(depth).append(location + ": ").appendUnsigned(count);
            Map<String, Long> callees = calls.get(location);
            if (callees != null)
                callees.forEach((name, hits) -> out.append(" " + name + ":").appendUnsigned(hits));
            out.append('\n');
        });
        inlined.forEach((location, callees) -> callees.forEach((name, callee) -> {
            out.spaces(depth).append(location + ": " + name + ":");
            out.appendUnsigned(callee.total()).append('\n');
            callee.writeBody(out, depth + 1);
        }));
    }

    private static long sum(long a, long b) {
        return Long.compareUnsigned(a + b, a) < 0 ? -1 : a + b;
    }
}
