package dev.wavesmith.check;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.ControlFlow.Exit;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The paths that a kernel can take. A node is a block together with the calls that led to it, so a routine returns only
 * to its own caller, and what one caller has in flight is never blamed on another.
 */
final class Paths {
    /** Past this many instructions in copies of routines, further calls are reported as unproven. */
    private static final int MOST_COPIED = 4_000_000;

    private static final int DEEPEST_CALL = 8;
    /** Where the calling convention keeps the return address. */
    private static final int RETURN_ADDRESS = Registers.SGPR0 + 30;

    /** @param caller the node whose call this block runs for */
    private record Node(int block, @Nullable Node caller) {
        int depth() {
            return caller == null ? 0 : caller.depth() + 1;
        }
    }

    private final Kernel kernel;
    private final ControlFlow flow;
    private final List<Node> nodes = new ArrayList<>();
    /** By block, one more than the number of its node outside any call. */
    private final int[] outerNumbers;

    private final Map<Node, Integer> calledNumbers = new HashMap<>();
    /** Each edge's two ends in turn. */
    private final IntStream.Builder edges = IntStream.builder();

    private final BitSet unfollowed = new BitSet();
    private final Graph graph;
    private final VisitOrder order;
    private final int[] starts;
    private final int[] ends;
    private final long[] readMasks;
    private final long[] writeMasks;
    private final BitSet scalarWriters;
    private int copied;

    Paths(Kernel kernel) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.outerNumbers = new int[flow.blockCount()];
        BitSet routines = new BitSet();
        for (int block = 0; block < flow.blockCount(); block++) {
            for (int callee : flow.callees(block)) routines.set(callee);
        }
        for (int root : flow.roots()) {
            if (root == 0 || !routines.get(root)) number(new Node(root, null));
        }
        int roots = nodes.size();
        for (int node = 0; node < nodes.size(); node++) follow(node);
        Graph.Builder builder = Graph.builder(nodes.size());
        for (int root = 0; root < roots; root++) builder.root(root);
        int[] pairs = edges.build().toArray();
        for (int i = 0; i < pairs.length; i += 2) builder.edge(pairs[i], pairs[i + 1]);
        graph = builder.build();
        order = new VisitOrder(graph);
        starts = new int[nodes.size()];
        ends = new int[nodes.size()];
        for (int node = 0; node < nodes.size(); node++) {
            starts[node] = flow.start(nodes.get(node).block());
            ends[node] = flow.end(nodes.get(node).block());
        }
        readMasks = new long[code().length];
        writeMasks = new long[code().length];
        scalarWriters = new BitSet(code().length);
        for (int at = 0; at < code().length; at++) {
            if (mayWriteScalars(code()[at])) scalarWriters.set(at);
            readMasks[at] = mask(code()[at].reads());
            writeMasks[at] = mask(code()[at].writes());
        }
    }

    /** Paths through copies of the nodes of {@code all}: node {@code n} of {@code graph} is one of {@code originals[n]}. */
    Paths(Paths all, int[] originals, Graph graph) {
        this.kernel = all.kernel;
        this.flow = all.flow;
        this.graph = graph;
        this.outerNumbers = new int[0];
        order = new VisitOrder(graph);
        starts = new int[originals.length];
        ends = new int[originals.length];
        for (int node = 0; node < originals.length; node++) {
            nodes.add(all.nodes.get(originals[node]));
            unfollowed.set(node, all.unfollowed.get(originals[node]));
            starts[node] = all.starts[originals[node]];
            ends[node] = all.ends[originals[node]];
        }
        readMasks = all.readMasks;
        writeMasks = all.writeMasks;
        scalarWriters = all.scalarWriters;
    }

    Kernel kernel() {
        return kernel;
    }

    Instruction[] code() {
        return flow.code();
    }

    /** Node 0 is the kernel's first block. */
    Graph graph() {
        return graph;
    }

    VisitOrder order() {
        return order;
    }

    int start(int node) {
        return starts[node];
    }

    int end(int node) {
        return ends[node];
    }

    boolean hasOpaque(int node) {
        return flow.hasOpaque(nodes.get(node).block());
    }

    /** Whether the node ends in a jump or call that has no edge though it stays in the kernel. */
    boolean leavesUnfollowed(int node) {
        return unfollowed.get(node);
    }

    /** Whether the node ends in a call of code that is not part of the kernel. */
    boolean callsOut(int node) {
        int block = nodes.get(node).block();
        return flow.endsInCall(block) && (flow.callees(block).length == 0 || unfollowed.get(node));
    }

    /** Whether the node ends in a jump out of a function: a return or a tail call. */
    boolean jumpsOut(int node) {
        Node last = nodes.get(node);
        return !kernel.isEntry()
                && last.caller() == null
                && flow.exit(last.block()) == Exit.RETURN
                && end(node) > start(node)
                && code()[end(node) - 1].is(Kind.JUMP);
    }

    /** Whether the node ends in a return as the calling convention has it. */
    boolean returns(int node) {
        return jumpsOut(node) && code()[end(node) - 1].reads(RETURN_ADDRESS);
    }

    /** Whether this is a function that keeps to the calling convention, as its return shows. */
    boolean isCallable() {
        return !kernel.isEntry() && IntStream.range(0, nodes.size()).anyMatch(this::returns);
    }

    /** The registers that an instruction reads, folded into 64 bits: two masks that share none share no register. */
    long readMask(int at) {
        return readMasks[at];
    }

    long writeMask(int at) {
        return writeMasks[at];
    }

    /** The last instruction before {@code end} that may write a scalar register or SCC; -1 if there is none. */
    int scalarWriterBefore(int end) {
        return scalarWriters.previousSetBit(end - 1);
    }

    private static boolean mayWriteScalars(Instruction instruction) {
        for (int write : instruction.writes()) {
            if (!Registers.isVector(Access.first(write))) return true;
        }
        return instruction.isOpaque() || instruction.has(Trait.INDEXED);
    }

    static long mask(int access) {
        long mask = 0;
        for (int pair = Access.first(access) / 2; pair <= (Access.end(access) - 1) / 2; pair++) mask |= 1L << pair;
        return mask;
    }

    private static long mask(int[] accesses) {
        long mask = 0;
        for (int access : accesses) {
            if (Access.first(access) != Registers.MODE) mask |= mask(access);
        }
        return mask;
    }

    private void follow(int from) {
        Node node = nodes.get(from);
        int[] callees = flow.callees(node.block());
        boolean entersCall = callees.length > 0 && node.depth() < DEEPEST_CALL && copied < MOST_COPIED;
        if (flow.exit(node.block()) == Exit.UNKNOWN || (callees.length > 0 && !entersCall)) unfollowed.set(from);
        if (entersCall) {
            for (int callee : callees) link(from, new Node(callee, node));
            return;
        }
        linkSuccessors(from, node);
        Node caller = node.caller();
        if (caller != null && flow.exit(node.block()) == Exit.RETURN) linkSuccessors(from, caller);
    }

    private void linkSuccessors(int from, Node before) {
        for (int next : flow.graph().successors(before.block())) link(from, new Node(next, before.caller()));
    }

    private void link(int from, Node to) {
        edges.add(from).add(number(to));
    }

    private int number(Node node) {
        if (node.caller() == null) {
            if (outerNumbers[node.block()] == 0) {
                nodes.add(node);
                outerNumbers[node.block()] = nodes.size();
            }
            return outerNumbers[node.block()] - 1;
        }
        Integer known = calledNumbers.putIfAbsent(node, nodes.size());
        if (known != null) return known;
        nodes.add(node);
        copied += 1 + flow.end(node.block()) - flow.start(node.block());
        return nodes.size() - 1;
    }
}
