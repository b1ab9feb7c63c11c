package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Scope;
import dev.wavesmith.opt.pass.Settings;
import dev.wavesmith.opt.state.MatrixReuse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** Cuts a kernel into regions, and gives each the order that a caller chooses from its dependences. */
public final class Regions {

    private final Instruction[] code;
    private final Outlook outlook;
    private final Edges edges = new Edges();
    private final RegisterEdges registers;
    private final MemoryEdges memory;

    /** A reuse hint speaks of the next matrix instruction, so their order must stay. */
    private final boolean keepsMatrixOrder;

    private Regions(Kernel kernel, Settings settings, List<Region> regions) {
        this.code = kernel.flow().code();
        this.outlook = new Outlook(kernel, settings.timings(kernel.target()), regions);
        this.registers = new RegisterEdges(kernel, outlook, edges);
        this.memory = new MemoryEdges(kernel, settings, outlook, edges);
        this.keepsMatrixOrder = Arrays.stream(code).anyMatch(MatrixReuse::hasHint);
    }

    /** {@code choose} returns the graph's nodes, each once, in an order that keeps to its edges. */
    public static Kernel reorder(
            Kernel kernel, Context context, Boundary.Rules rules, Function<Dependences, int[]> choose) {
        List<Region> all = find(kernel, context.scope(), rules);
        if (all.isEmpty()) return kernel;
        Regions regions = new Regions(kernel, context.settings(), all);
        Reordering reordering = new Reordering(kernel);
        for (Region region : all) reordering.apply(region, choose.apply(regions.dependences(region)));
        return reordering.result();
    }

    /** The longest runs of two or more instructions that may be permuted, in layout order. */
    public static List<Region> find(Kernel kernel, Scope scope, Boundary.Rules rules) {
        ControlFlow flow = kernel.flow();
        Instruction[] code = flow.code();
        BitSet glued = Instructions.addressSequences(code);
        List<Region> regions = new ArrayList<>();
        for (int block = 0; block < flow.blockCount(); block++) {
            if (!flow.graph().isReachable(block)) continue;
            int start = flow.start(block);
            boolean crossesAssignments = rules == Boundary.Rules.PIPELINE && mayCrossAssignments(kernel, block);
            for (int at = start; at <= flow.end(block); at++) {
                boolean isFixed = at == flow.end(block)
                        || glued.get(at)
                        || !scope.allows(code[at])
                        || Boundary.of(code[at], rules) != null;
                if (!isFixed && (at == start || !followsMark(kernel, at, crossesAssignments))) continue;
                if (at - start > 1) regions.add(new Region(block, start, at));
                start = isFixed ? at + 1 : at;
            }
        }
        return regions;
    }

    private static boolean mayCrossAssignments(Kernel kernel, int block) {
        ControlFlow flow = kernel.flow();
        if (flow.start(block) == flow.end(block)) return false;
        boolean hasAny = false;
        for (int index = flow.statementIndex(flow.start(block));
                !hasAny && index < flow.statementIndex(flow.end(block) - 1);
                index++) hasAny = Assignments.isAssignment(kernel.statements().get(index));
        return hasAny
                && Arrays.stream(flow.code(), flow.start(block), flow.end(block))
                        .allMatch(each ->
                                Boundary.of(each, Boundary.Rules.PIPELINE) != null || Assignments.canResolve(each));
    }

    /** A directive may change what the code after it means, and a label that is not the compiler's marks a place for someone. */
    private static boolean followsMark(Kernel kernel, int at, boolean crossesAssignments) {
        ControlFlow flow = kernel.flow();
        for (int index = flow.statementIndex(at - 1) + 1; index < flow.statementIndex(at); index++) {
            Statement between = kernel.statements().get(index);
            if (crossesAssignments && Assignments.isAssignment(between)) continue;
            if (between instanceof Directive directive && directive.kind() != Directive.Kind.DEBUG) return true;
            if (between instanceof Label label && !label.name().startsWith(".Ltmp")) return true;
        }
        return false;
    }

    private Dependences dependences(Region region) {
        edges.reset(region.end() - region.start());
        registers.reset(region);
        memory.reset(region);
        int lastMatrix = Edges.NONE;
        int lastPriority = Edges.NONE;
        List<Integer> sincePriority = new ArrayList<>();
        for (int node = 0; node < region.end() - region.start(); node++) {
            Instruction instruction = code[region.start() + node];
            registers.add(node);
            memory.add(node);
            // A change of priority is there for the matrix instructions around it.
            if (instruction.is(Kind.MATRIX)) {
                edges.add(lastPriority, node, 0);
                if (keepsMatrixOrder) edges.add(lastMatrix, node, 0);
                sincePriority.add(node);
                lastMatrix = node;
            } else if (instruction.is(Kind.CONTROL)) {
                edges.add(lastPriority, node, 0);
                for (int matrix : sincePriority) edges.add(matrix, node, 0);
                sincePriority.clear();
                lastPriority = node;
            }
        }
        return new Dependences(region, code, outlook, edges);
    }
}
