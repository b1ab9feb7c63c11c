package dev.wavesmith.analysis.flow;

import dev.wavesmith.capture.code.Code;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.graph.Loops;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.sqtt.code.CodeLine;
import dev.wavesmith.timing.Timings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A kernel's own code or a function that it calls, as a graph of instructions. */
public final class Routine {
    /** How far back an ordinary result, and a slow unit's, can still hold up an instruction. */
    private static final int NEAR = 4;

    private static final int FAR = 16;

    private final Code code;
    private final long root;
    private final Kernel kernel;
    private final List<Step> steps = new ArrayList<>();

    /** Node 0 stands for the ways in, and step {@code i} is node {@code i + 1}. */
    private final Graph graph;

    /** The lines are in the order of their addresses. */
    Routine(Code code, List<CodeLine> lines, long root, boolean isEntry, Generation generation) {
        this.code = code;
        this.root = root;
        this.kernel = Reassembly.parse(code, lines, root, isEntry, generation);
        long[] addresses = lines.stream().mapToLong(CodeLine::address).toArray();
        this.graph = graph(lines, addresses, Arrays.binarySearch(addresses, root));

        Instruction[] parsed = kernel.flow().code();
        Timings timings = Timings.of(kernel.target());
        int first = parsed.length - lines.size();
        for (int i = 0; i < lines.size(); i++) {
            Instruction instruction = parsed[first + i];
            steps.add(new Step(this, i, lines.get(i), instruction, timings.cost(instruction)));
        }
        findLoops();
        for (Step step : steps) step.producer = producerOf(step);
    }

    static boolean continues(CodeLine line) {
        return line.fallsThrough() || line.kind() == Kind.CALL;
    }

    static boolean branches(CodeLine line) {
        return line.branchTarget() != CodeLine.NO_TARGET && line.kind() != Kind.CALL;
    }

    public Code code() {
        return code;
    }

    /** The address at which it is entered. */
    public long root() {
        return root;
    }

    public String name() {
        return code.functionAt(root).map(Code.Function::name).orElse("code at 0x" + Long.toHexString(root));
    }

    /** Whether it is the kernel's own code. */
    public boolean isEntry() {
        return kernel.isEntry();
    }

    /** The chip whose figures apply. It is a guess if the code is only a listing. */
    public Target target() {
        return kernel.target();
    }

    /** The same code as {@code check} and {@code timing} take it. It holds each {@link Step#instruction}. */
    public Kernel kernel() {
        return kernel;
    }

    /** By address. */
    public List<Step> steps() {
        return steps;
    }

    /** The step that most likely ran just before this one: for a loop's header, the last that leads back to it. */
    public @Nullable Step before(Step step) {
        int[] from = graph.predecessors(step.index() + 1);
        if (from.length == 0) return null;
        int node =
                !step.isHeader() && Arrays.binarySearch(from, step.index()) >= 0 ? step.index() : from[from.length - 1];
        return node == 0 ? null : steps.get(node - 1);
    }

    /** The indices of the steps that some path leads to from one of {@code from}, through steps in {@code within}. */
    public BitSet after(BitSet from, BitSet within) {
        return spread(from, within, graph::successors);
    }

    /** As {@link #after}, against the flow. */
    public BitSet leadingTo(BitSet to, BitSet within) {
        return spread(to, within, graph::predecessors);
    }

    private static BitSet spread(BitSet seeds, BitSet within, IntFunction<int[]> neighbours) {
        BitSet reached = (BitSet) seeds.clone();
        ArrayDeque<Integer> open = new ArrayDeque<>(seeds.stream().boxed().toList());
        while (!open.isEmpty()) {
            for (int node : neighbours.apply(open.pop() + 1)) {
                if (node == 0 || reached.get(node - 1) || !within.get(node - 1)) continue;
                reached.set(node - 1);
                open.push(node - 1);
            }
        }
        return reached;
    }

    /** Code that only a jump through registers reaches gets a way in of its own, and no edge into what came before. */
    private static Graph graph(List<CodeLine> lines, long[] addresses, int root) {
        Graph.Builder graph = Graph.builder(lines.size() + 1);
        int[] part = new int[lines.size()];
        ArrayDeque<Integer> open = new ArrayDeque<>();
        for (int turn = 0; turn <= lines.size(); turn++) {
            int start = turn == 0 ? root : turn - 1;
            if (part[start] != 0) continue;
            graph.edge(0, start + 1);
            part[start] = turn + 1;
            open.push(start);
            while (!open.isEmpty()) {
                int at = open.pop();
                CodeLine line = lines.get(at);
                int next = continues(line) ? Arrays.binarySearch(addresses, line.next()) : -1;
                int target = branches(line) ? Arrays.binarySearch(addresses, line.branchTarget()) : -1;
                for (int to : new int[] {next, target}) {
                    if (to < 0) continue;
                    if (part[to] == 0) {
                        part[to] = turn + 1;
                        open.push(to);
                    }
                    if (part[to] == turn + 1) graph.edge(at + 1, to + 1);
                }
            }
        }
        return graph.build();
    }

    private void findLoops() {
        Loops loops = Loops.of(graph);
        Map<Loop, CodeLoop> made = new HashMap<>();
        for (Step step : steps) step.loop = loopFor(loops.innermost(step.index() + 1), made);
    }

    private @Nullable CodeLoop loopFor(@Nullable Loop loop, Map<Loop, CodeLoop> made) {
        if (loop == null) return null;
        CodeLoop known = made.get(loop);
        if (known == null) {
            known = new CodeLoop(steps.get(loop.header() - 1), loopFor(loop.parent(), made));
            made.put(loop, known);
        }
        return known;
    }

    private @Nullable Step producerOf(Step step) {
        int[] reads = step.instruction().reads();
        Step earlier = before(step);
        for (int distance = 1; earlier != null && distance <= FAR; distance++, earlier = before(earlier)) {
            Kind kind = earlier.kind();
            boolean isSlow = kind == Kind.MATRIX || kind == Kind.TRANSCENDENTAL;
            boolean counts = isSlow || (distance <= NEAR && (kind == Kind.VALU || kind == Kind.SALU));
            if (counts && Access.overlap(earlier.instruction().writes(), reads)) return earlier;
        }
        return null;
    }
}
