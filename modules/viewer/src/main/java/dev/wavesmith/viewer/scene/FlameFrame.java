package dev.wavesmith.viewer.scene;

import dev.wavesmith.analysis.regions.Flame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A frame of a flame graph.
 *
 * @param rows the instructions whose cycles are its own
 * @param children the costliest first
 */
public record FlameFrame(String name, long cycles, List<Integer> rows, List<FlameFrame> children) {
    static FlameFrame of(Flame flame, RowIndex index) {
        List<FlameFrame> children = new ArrayList<>();
        for (Flame child : flame.children()) children.add(of(child, index));
        children.sort(Comparator.comparingLong(child -> -child.cycles));
        return new FlameFrame(flame.name(), flame.total(), index.of(flame.spots()), children);
    }
}
