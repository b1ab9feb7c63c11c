package dev.wavesmith.iree.insight;

import dev.wavesmith.base.InputException;
import dev.wavesmith.iree.insight.Pairing.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Compares two bundles by the median dispatch of each function, so that neither a few slow dispatches nor the number
 * of iterations count as a change.
 */
public final class BundleDiff {
    /**
     * One function in both runs.
     *
     * @param work the shift in the time of all CPU workers together; its medians are 0 where that was not recorded
     * @param countAfter as if the second run had as many iterations as the first
     */
    public record Change(long device, String name, Shift time, Shift work, long countBefore, long countAfter) {
        public long costBefore() {
            return time.before() * countBefore;
        }

        /** What the function adds to the first run's time. A shift within the spread adds nothing. */
        public long effect() {
            return (time.beyondSpread() ? time.after() : time.before()) * countAfter - costBefore();
        }

        public boolean isPaired() {
            return countBefore > 0 && countAfter > 0;
        }

        public boolean hasWork() {
            return work.before() > 0 && work.after() > 0;
        }

        public boolean isChanged() {
            return effect() != 0 || (hasWork() && work.beyondSpread());
        }
    }

    /** Runs that were stopped at any moment do not hold whole iterations. */
    private static final double COUNT_TOLERANCE = 0.02;

    private final BundleProfile before;
    private final BundleProfile after;
    private final Unit unit;
    private final double iterations;
    private final List<Change> changes = new ArrayList<>();
    private long fewestDispatches = Long.MAX_VALUE;

    public BundleDiff(BundleProfile before, BundleProfile after) {
        this.before = before;
        this.after = after;
        List<FunctionTimes> first = functions(before);
        List<FunctionTimes> second = functions(after);
        if (first.isEmpty() != second.isEmpty()) {
            throw (first.isEmpty() ? before : after)
                    .bundle()
                    .error("has no timed dispatches to compare with the other's");
        }
        unit = commonUnit(before, after);
        List<Pair> pairs = Pairing.of(first, second);
        iterations = usualCountRatio(pairs);
        for (Pair pair : pairs) changes.add(compare(pair));
        changes.sort((a, b) -> Long.compare(Math.abs(b.effect()), Math.abs(a.effect())));
    }

    public BundleProfile before() {
        return before;
    }

    public BundleProfile after() {
        return after;
    }

    public Unit unit() {
        return unit;
    }

    /** How many times as many iterations the second run has. */
    public double iterations() {
        return iterations;
    }

    /** All functions, those with the largest effect first. */
    public List<Change> changes() {
        return List.copyOf(changes);
    }

    public long timeBefore() {
        return changes.stream().mapToLong(Change::costBefore).sum();
    }

    public long timeAfter() {
        return timeBefore() + changes.stream().mapToLong(Change::effect).sum();
    }

    /** The change in dispatch time as a share of the first run's: 0.05 is 5% slower. */
    public double change() {
        return timeAfter() == timeBefore() ? 0 : (double) (timeAfter() - timeBefore()) / (double) timeBefore();
    }

    /** Whether some function ran in both, and both runs are whole. */
    public boolean isConclusive() {
        return changes.stream().anyMatch(Change::isPaired) && before.isWhole() && after.isWhole();
    }

    /** The fewest dispatches from which a function's change was judged. */
    long fewestDispatches() {
        return fewestDispatches;
    }

    /** A count of the second run, as if that had as many iterations as the first. */
    long scaled(long countBefore, long countAfter) {
        if (countAfter == 0) return 0;
        long scaled = Math.max(1, Math.round((double) countAfter / iterations));
        if (countBefore == 0) return scaled;
        // What runs once, such as a prefill, does so however many steps follow.
        boolean same = countAfter == countBefore
                || Math.abs((double) countAfter / iterations - (double) countBefore)
                        <= COUNT_TOLERANCE * (double) countBefore;
        return same || !before.isWhole() || !after.isWhole() ? countBefore : scaled;
    }

    private Change compare(Pair pair) {
        FunctionTimes either = Objects.requireNonNull(pair.after() != null ? pair.after() : pair.before());
        FunctionTimes absent = new FunctionTimes(either.device(), either.name());
        FunctionTimes first = Objects.requireNonNullElse(pair.before(), absent);
        FunctionTimes second = Objects.requireNonNullElse(pair.after(), absent);
        long count = first.time().count();
        Change change = new Change(
                either.device(),
                either.name(),
                Shift.of(first.time(), second.time()),
                Shift.of(first.work(), second.work()),
                count,
                scaled(count, second.time().count()));
        if (change.isPaired() && change.time().beyondSpread()) {
            fewestDispatches =
                    Math.min(fewestDispatches, Math.min(count, second.time().count()));
        }
        return change;
    }

    /** The median over the functions in both runs; of two in the middle, the one nearer to 1. */
    private static double usualCountRatio(List<Pair> pairs) {
        List<Double> ratios = new ArrayList<>();
        for (Pair pair : pairs) {
            if (pair.before() == null || pair.after() == null) continue;
            ratios.add((double) pair.after().time().count()
                    / (double) pair.before().time().count());
        }
        if (ratios.isEmpty()) return 1;
        ratios.sort(null);
        return Math.clamp(1, ratios.get((ratios.size() - 1) / 2), ratios.get(ratios.size() / 2));
    }

    private static List<FunctionTimes> functions(BundleProfile profile) {
        return profile.devices().stream()
                .flatMap(device -> device.functions().stream())
                .toList();
    }

    private static Unit commonUnit(BundleProfile before, BundleProfile after) {
        List<Unit> units = Stream.of(before, after)
                .flatMap(profile -> profile.devices().stream())
                .map(device -> device.axis().unit())
                .distinct()
                .toList();
        if (units.size() > 1) {
            throw new InputException("cannot compare " + before.bundle().name() + " with "
                    + after.bundle().name()
                    + ": one device has no usable clock samples, so its ticks cannot be turned into nanoseconds");
        }
        return units.isEmpty() ? Unit.NANOS : units.getFirst();
    }
}
