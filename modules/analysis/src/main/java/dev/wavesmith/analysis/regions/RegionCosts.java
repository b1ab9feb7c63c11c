package dev.wavesmith.analysis.regions;

import dev.wavesmith.analysis.hotspots.Cost;
import dev.wavesmith.analysis.hotspots.Group;
import dev.wavesmith.analysis.hotspots.Spot;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The costs of a kernel's traced instructions, by the regions that they ran in. */
public final class RegionCosts {
    public static final String OUTSIDE = "(no region)";

    private final TracedKernel kernel;
    private final Map<String, Map<Integer, Cost>> innermost = new TreeMap<>();
    private final Map<String, Cost> inside = new HashMap<>();

    public RegionCosts(KernelRegions regions) {
        this.kernel = regions.kernel();
        visit(regions.root, OUTSIDE, new HashSet<>());
    }

    /** Each instruction counts for the innermost region alone. The group with the most latency comes first. */
    public List<Group> groups() {
        List<Group> groups = new ArrayList<>();
        innermost.forEach((region, costs) -> {
            if (!costs.isEmpty()) groups.add(new Group(region, spots(kernel, costs), sum(costs)));
        });
        groups.sort(Comparator.comparingLong(group -> -group.cost().latency()));
        return groups;
    }

    /** Everything that ran while a region was open, in inner regions too. */
    public Cost inside(String region) {
        return inside.getOrDefault(region, Cost.NONE);
    }

    /** The costliest first. */
    static List<Spot> spots(TracedKernel kernel, Map<Integer, Cost> costs) {
        List<Spot> spots = new ArrayList<>();
        costs.forEach((index, cost) -> {
            if (index < TracedKernel.FIRST_RESOLVED) {
                spots.add(new Spot.Unresolved(Category.of(index), false, cost));
            } else {
                Site site = kernel.site(index);
                spots.add(new Spot.Instruction(Code.of(site), Code.of(site).id(), site.line(), cost));
            }
        });
        spots.sort(
                Comparator.comparingLong((Spot spot) -> -spot.cost().latency()).thenComparing(Spot::text));
        return spots;
    }

    private Cost visit(StackNode stack, String region, Set<String> open) {
        Map<Integer, Cost> own = stack.costs();
        Map<Integer, Cost> all = innermost.computeIfAbsent(region, _ -> new HashMap<>());
        own.forEach((site, cost) -> all.merge(site, cost, Cost::plus));
        // A region that is open twice, by recursion, counts once.
        boolean outermost = open.add(region);
        Cost total = sum(own);
        for (StackNode child : stack.children().values()) total = total.plus(visit(child, child.name, open));
        if (outermost) {
            open.remove(region);
            inside.merge(region, total, Cost::plus);
        }
        return total;
    }

    private static Cost sum(Map<Integer, Cost> costs) {
        return costs.values().stream().reduce(Cost.NONE, Cost::plus);
    }
}
