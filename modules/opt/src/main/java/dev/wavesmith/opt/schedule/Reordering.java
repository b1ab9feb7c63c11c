package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.pass.Rewrite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts regions in their new orders. Each instruction keeps its source line, so a {@code .loc} may move or repeat. */
final class Reordering {
    private final List<Statement> statements;
    private final ControlFlow flow;
    private final Rewrite rewrite;

    /** The {@code .loc} in force at {@link #scanned}. */
    private @Nullable Statement location;

    private int scanned;

    /** The assignments that {@link #scanned} has passed. */
    private int assignments;

    Reordering(Kernel kernel) {
        this.statements = kernel.statements();
        this.flow = kernel.flow();
        this.rewrite = new Rewrite(kernel);
    }

    /** Regions must come in layout order. */
    void apply(Region region, int[] order) {
        int first = 0;
        int end = order.length;
        while (first < end && order[first] == first) first++;
        while (end > first && order[end - 1] == end - 1) end--;
        if (first == end) return;
        @Nullable Statement[] locations = new Statement[order.length];
        int[] sections = new int[order.length];
        for (int node = first; node < end; node++) {
            scanTo(flow.statementIndex(region.start() + node), node > first);
            locations[node] = location;
            sections[node] = assignments;
        }
        Statement current = locations[first];
        for (int slot = first; slot < end; slot++) {
            Statement wanted = locations[order[slot]];
            if (wanted != null && wanted != current) rewrite.before(region.start() + slot, List.of(wanted));
            if (wanted != null) current = wanted;
            Instruction moved = flow.code()[region.start() + order[slot]];
            boolean hasCrossed = sections[order[slot]] != sections[slot] && moved.span() != null;
            rewrite.replace(region.start() + slot, hasCrossed ? Assignments.resolved(moved) : moved);
        }
        if (location != null && location != current) rewrite.after(region.start() + end - 1, List.of(location));
    }

    Kernel result() {
        return rewrite.apply();
    }

    private void scanTo(int index, boolean removes) {
        for (; scanned < index; scanned++) {
            if (!(statements.get(scanned) instanceof Directive directive)) continue;
            if (directive.kind() == Directive.Kind.OTHER) assignments++;
            if (!directive.name().equals(".loc")) continue;
            location = directive;
            if (removes) rewrite.replaceStatement(scanned, List.of());
        }
    }
}
