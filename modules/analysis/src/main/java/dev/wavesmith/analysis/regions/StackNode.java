package dev.wavesmith.analysis.regions;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.sqtt.Records;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One stack of open regions: the cycles that waves spent with just these open, and the instructions traced then. */
final class StackNode {
    private static final int HITS = 0;
    private static final int LATENCY = 1;
    private static final int STALL = 2;
    private static final int IDLE = 3;
    private static final int SUMS = 4;

    /** The kernel whose tree it is in. */
    final KernelRegions owner;

    final String name;
    long self;

    private final Map<String, StackNode> children = new HashMap<>(2);
    private final SumTable sites = new SumTable(SUMS);

    StackNode(KernelRegions owner, String name) {
        this.owner = owner;
        this.name = name;
    }

    @Nullable
    StackNode findChild(String region) {
        return children.get(region);
    }

    StackNode child(String region) {
        return children.computeIfAbsent(region, _ -> new StackNode(owner, region));
    }

    SortedMap<String, StackNode> children() {
        return new TreeMap<>(children);
    }

    void addInstruction(Records records, int index, long idle) {
        int row = sites.row(records.site(index));
        sites.add(row, HITS, 1);
        sites.add(row, LATENCY, records.duration(index));
        sites.add(row, STALL, records.stall(index));
        sites.add(row, IDLE, idle);
    }

    /** The cost of each site that ran. */
    Map<Integer, Cost> costs() {
        Map<Integer, Cost> costs = new HashMap<>();
        for (long site : sites.keys()) {
            costs.put(
                    (int) site,
                    new Cost(
                            sites.get(site, HITS),
                            sites.get(site, LATENCY),
                            sites.get(site, STALL),
                            sites.get(site, IDLE)));
        }
        return costs;
    }

    void add(StackNode other) {
        self += other.self;
        sites.addAll(other.sites);
        other.children.forEach((region, child) -> child(region).add(child));
    }
}
