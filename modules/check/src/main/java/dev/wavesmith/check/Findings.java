package dev.wavesmith.check;

import dev.wavesmith.isa.program.Instruction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Collects a kernel's findings. A routine that is called from many places reports each of its own once. */
final class Findings {
    private record Key(Instruction subject, String rule) {}

    private record Placed(int at, Finding finding) {}

    private final Set<Key> seen = new HashSet<>();
    private final List<Placed> placed = new ArrayList<>();

    private final Set<String> ignored;

    Findings(Set<String> ignored) {
        this.ignored = ignored;
    }

    /** Whether nothing has been said yet of {@code subject} under {@code rule}; from now on, something has. */
    boolean isFirst(Instruction subject, String rule) {
        return seen.add(new Key(subject, rule));
    }

    void add(int at, Finding finding) {
        if (ignored.contains(finding.rule())) return;
        if (isFirst(finding.instruction(), finding.severity() + finding.rule())) placed.add(new Placed(at, finding));
    }

    List<Finding> inCodeOrder() {
        placed.sort(Comparator.comparingInt(Placed::at));
        return placed.stream().map(Placed::finding).toList();
    }
}
