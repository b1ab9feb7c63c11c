package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.codeobject.dwarf.SourceFrame;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a source line cost.
 *
 * @param own the instructions that it gave rise to
 * @param total those, and the instructions of the calls that were inlined into it
 */
public record LineCost(int line, Cost own, Cost total) {
    /** By file, then by line. The draining of waves is left out. */
    public static SortedMap<String, List<LineCost>> of(List<KernelProfile> kernels) {
        record Place(String file, int line) {}
        SortedMap<String, SortedMap<Integer, LineCost>> files = new TreeMap<>();
        for (KernelProfile kernel : kernels) {
            for (Spot spot : kernel.hotSpots()) {
                Set<Place> charged = new HashSet<>();
                for (SourceFrame frame : spot.inlineStack()) {
                    Cost own = charged.isEmpty() ? spot.cost() : Cost.NONE;
                    // A line may stand in a stack twice, as a call of a function that is written on that same line.
                    if (!charged.add(new Place(frame.file(), frame.line()))) continue;
                    files.computeIfAbsent(frame.file(), _ -> new TreeMap<>())
                            .merge(frame.line(), new LineCost(frame.line(), own, spot.cost()), LineCost::plus);
                }
            }
        }
        SortedMap<String, List<LineCost>> lines = new TreeMap<>();
        files.forEach((file, costs) -> lines.put(file, List.copyOf(costs.values())));
        return lines;
    }

    private LineCost plus(LineCost other) {
        return new LineCost(line, own.plus(other.own), total.plus(other.total));
    }
}
