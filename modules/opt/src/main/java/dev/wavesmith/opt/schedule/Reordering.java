package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Directive;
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
        for (int node = first; node < end; node++) {
            scanTo(flow.statementIndex(region.start() + node), node > first);
            locations[node] = location;
        }
        Statement current = locations[first];
        for (int slot = first; slot < end; slot++) {
            Statement wanted = locations[order[slot]];
            if (wanted != null && wanted != current) rewrite.before(region.start() + slot, List.of(wanted));
            if (wanted != null) current = wanted;
            rewrite.replace(region.start() + slot, flow.code()[region.start() + order[slot]]);
        }
        if (location != null && location != current) rewrite.after(region.start() + end - 1, List.of(location));
    }

    Kernel result() {
        return rewrite.apply();
    }

    private void scanTo(int index, boolean removes) {
        for (; scanned < index; scanned++) {
            if (!(statements.get(scanned) instanceof Directive directive)
                    || !directive.name().equals(".loc")) continue;
            location = directive;
            if (removes) rewrite.replaceStatement(scanned, List.of());
        }
    }
}
