package dev.wavesmith.iree.insight;

import dev.wavesmith.base.Texts;
import dev.wavesmith.iree.insight.BundleDiff.Change;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Sums a diff up in a few sentences, each about the functions or the allocations that changed in the same way. */
public final class Trends {
    private static final int MOST_SIZES = 3;
    /** A change in the number of busy workers from which times mislead about the kernels. */
    private static final double NOTABLE_PARALLELISM = 1.15;

    private final BundleDiff diff;
    private final List<Change> changes;
    private final List<String> sentences = new ArrayList<>();

    private Trends(BundleDiff diff) {
        this.diff = diff;
        this.changes = diff.changes();
    }

    public static List<String> of(BundleDiff diff) {
        Trends trends = new Trends(diff);
        boolean slower = diff.change() > 0;
        trends.shifted(slower);
        trends.shifted(!slower);
        trends.counted("new", change -> change.countBefore() == 0);
        trends.counted("gone", change -> change.countAfter() == 0);
        trends.counted("dispatched more often", c -> c.isPaired() && c.countAfter() > c.countBefore());
        trends.counted("dispatched less often", c -> c.isPaired() && c.countAfter() < c.countBefore());
        trends.parallelism();
        trends.memory();
        return trends.sentences;
    }

    /** On CPUs a dispatch's time also depends on how many workers joined in, so kernels are judged by their work. */
    private void shifted(boolean up) {
        Function<Change, Shift> measure = change -> change.hasWork() ? change.work() : change.time();
        List<Change> group = select(change -> change.isPaired()
                && measure.apply(change).beyondSpread()
                && (measure.apply(change).ratio() > 1) == up);
        if (group.isEmpty()) return;
        double[] ratios =
                group.stream().map(measure).mapToDouble(Shift::ratio).sorted().toArray();
        String range = ratios.length == 1
                ? ""
                : " (" + Ratios.times(ratios[0]) + " to " + Ratios.times(ratios[ratios.length - 1]) + ")";
        double ratio = total(group, c -> measure.apply(c).after())
                / total(group, c -> measure.apply(c).before());
        String what = group.stream().allMatch(Change::hasWork) ? " times the work" : " times the time";
        sentences.add(subject(group) + ": " + Ratios.times(ratio) + what + range + effect(group));
    }

    private void counted(String how, Predicate<Change> test) {
        List<Change> group = select(test);
        if (!group.isEmpty()) sentences.add(subject(group) + ": " + how + effect(group));
    }

    private void parallelism() {
        List<Change> group = select(Change::hasWork);
        double before = total(group, c -> c.work().before())
                / total(group, c -> c.time().before());
        double after =
                total(group, c -> c.work().after()) / total(group, c -> c.time().after());
        if (Math.max(before / after, after / before) > NOTABLE_PARALLELISM) {
            sentences.add("Dispatches kept " + Ratios.times(after) + " workers busy instead of " + Ratios.times(before)
                    + ", which changes their time but not their work");
        }
    }

    private void memory() {
        for (MemoryChange change : MemoryChange.of(diff)) {
            if (!change.requested()) continue;
            List<String> parts = resized(change.sizesBefore(), change.sizesAfter());
            if (change.peakBefore() != change.peakAfter()) {
                parts.add("the peak went from " + Unit.BYTES.format(change.peakBefore()) + " to "
                        + Unit.BYTES.format(change.peakAfter()));
            }
            if (parts.isEmpty()) continue;
            sentences.add("Memory, " + change.layer().label() + " on device " + change.device() + ": "
                    + String.join("; ", parts));
        }
    }

    /** A size that lost as many allocations as just one other gained is taken for the same buffer. */
    private List<String> resized(SortedMap<Long, Long> before, SortedMap<Long, Long> after) {
        SortedMap<Long, Long> sizes = new TreeMap<>(after);
        before.keySet().forEach(size -> sizes.putIfAbsent(size, 0L));
        Map<Long, List<Long>> bySurplus = new TreeMap<>();
        sizes.forEach((size, count) -> {
            long old = before.getOrDefault(size, 0L);
            bySurplus
                    .computeIfAbsent(diff.scaled(old, count) - old, _ -> new ArrayList<>())
                    .add(size);
        });
        List<String> parts = new ArrayList<>();
        bySurplus.forEach((surplus, lost) -> {
            List<Long> gained = Objects.requireNonNullElse(bySurplus.get(-surplus), List.of());
            if (surplus >= 0 || lost.size() != 1 || gained.size() != 1 || parts.size() == MOST_SIZES) return;
            parts.add(Texts.count(-surplus, "allocation") + (gained.getFirst() > lost.getFirst() ? " grew" : " shrank")
                    + " from " + Unit.BYTES.format(lost.getFirst()) + " to " + Unit.BYTES.format(gained.getFirst()));
        });
        return parts;
    }

    /** Names a group by a word that only its members have, where there is one. */
    private String subject(List<Change> group) {
        if (group.size() == 1) return group.getFirst().name();
        if (group.size() == changes.size()) return "All " + Texts.count(group.size(), "function");
        for (String word : words(group.getFirst())) {
            Predicate<Change> hasWord = change -> words(change).contains(word);
            if (group.stream().allMatch(hasWord) && select(hasWord).size() == group.size()) {
                return "The " + Texts.grouped(group.size()) + " " + word + " functions";
            }
        }
        return Texts.count(group.size(), sentences.isEmpty() ? "function" : "other function");
    }

    private String effect(List<Change> group) {
        long effect = group.stream().mapToLong(Change::effect).sum();
        return ", " + Ratios.change(diff.timeBefore(), diff.timeBefore() + effect) + " on the total time";
    }

    private List<Change> select(Predicate<Change> test) {
        return changes.stream().filter(test).toList();
    }

    /** The sum of a median over the first run's dispatches. */
    private static double total(List<Change> group, ToLongFunction<Change> median) {
        return (double) group.stream()
                .mapToLong(change -> median.applyAsLong(change) * change.countBefore())
                .sum();
    }

    private static List<String> words(Change change) {
        return Arrays.asList(Pairing.unnumbered(change.name()).split("[^\\p{Alnum}]+", -1));
    }
}
