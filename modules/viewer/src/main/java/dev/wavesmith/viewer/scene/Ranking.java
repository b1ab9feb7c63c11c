package dev.wavesmith.viewer.scene;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.Group;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.viewer.timeline.Activity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Hotspots by one grouping.
 *
 * @param entries the costliest first
 * @param more how many are left out
 */
public record Ranking(List<Entry> entries, int more) {
    private static final int MOST_ENTRIES = 300;

    /** {@code activity} is that of its costliest instruction. */
    public record Entry(String name, Cost cost, int activity, Link link) {}

    static Ranking of(List<Group> groups, RowIndex index) {
        List<Entry> entries = groups.stream()
                .sorted(Comparator.comparingLong(group -> -group.cost().latency()))
                .limit(MOST_ENTRIES)
                .map(group -> entry(group, index))
                .toList();
        return new Ranking(entries, groups.size() - entries.size());
    }

    private static Entry entry(Group group, RowIndex index) {
        List<Spot> spots = new ArrayList<>(group.spots());
        spots.sort(Comparator.comparingLong(spot -> -spot.cost().latency()));
        return new Entry(
                group.name(), group.cost(), Activity.of(spots.getFirst()).ordinal(), Link.toRows(index.of(spots)));
    }
}
