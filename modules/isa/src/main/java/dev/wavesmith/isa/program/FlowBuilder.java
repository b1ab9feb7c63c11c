package dev.wavesmith.isa.program;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.program.ControlFlow.Block;
import dev.wavesmith.isa.program.ControlFlow.Exit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts statements into blocks, links the direct branches, and then the jumps and calls through registers. */
final class FlowBuilder {
    private final Statement[] statements;
    private final boolean isEntry;
    private final List<Block> blocks = new ArrayList<>();
    private final Map<String, Integer> blockOfLabel = new HashMap<>();
    /** The edges that IR declares, by block. */
    private final Map<Integer, List<String>> declaredEdges = new HashMap<>();

    private final BitSet labelled = new BitSet();
    private final List<Integer> indirect = new ArrayList<>();
    private final Set<String> named = new HashSet<>();
    private final Instruction[] code;
    private final int[] statementIndexes;

    FlowBuilder(Statement[] statements, boolean isEntry) {
        this.statements = statements;
        this.isEntry = isEntry;
        int count = 0;
        for (Statement statement : statements) {
            if (statement instanceof Instruction instruction) {
                count++;
                Operand.Symbol symbol = instruction.symbol();
                if (symbol != null) named.add(symbol.name());
                String jumpTarget = instruction.annotations().ir().jumpTarget();
                if (jumpTarget != null) named.add(jumpTarget);
            } else if (statement instanceof Directive directive && directive.kind() == Directive.Kind.SUCCESSORS) {
                named.addAll(directive.arguments());
            }
        }
        code = new Instruction[count];
        statementIndexes = new int[count];
    }

    ControlFlow build() {
        cut();
        Graph.Builder edges = Graph.builder(blocks.size());
        for (int block = 0; block < blocks.size(); block++) linkDirect(block, edges);
        Graph graph = indirect.isEmpty() ? edges.build() : linkIndirect(edges);
        return new ControlFlow(code, statementIndexes, blocks, withOtherEntries(graph, edges));
    }

    private void cut() {
        Block block = open(0, 0);
        boolean ended = false;
        for (int i = 0; i < statements.length; i++) {
            switch (statements[i]) {
                case Instruction instruction -> {
                    if (ended) block = open(i, block.end);
                    statementIndexes[block.end] = i;
                    code[block.end++] = instruction;
                    block.hasOpaque |= instruction.isOpaque();
                    ended = !instruction.isOpaque()
                            && instruction.opcode().kind().transfersControl();
                }
                case Label label -> {
                    boolean isFresh = block.start == block.end && !(label.opensBlock() && block.label != null);
                    if (ended || (!isFresh && (label.opensBlock() || named.contains(label.name())))) {
                        block = open(i, block.end);
                    }
                    ended = false;
                    mark(block, label);
                }
                case Directive directive -> {
                    if (directive.kind() != Directive.Kind.SUCCESSORS) continue;
                    declaredEdges.put(blocks.size() - 1, directive.arguments());
                    ended = true;
                }
            }
        }
    }

    private Block open(int firstStatement, int start) {
        blocks.add(new Block(firstStatement, start));
        return blocks.getLast();
    }

    private void mark(Block block, Label label) {
        labelled.set(blocks.size() - 1);
        if (block.start < block.end) return;
        blockOfLabel.put(label.name(), blocks.size() - 1);
        if (block.label == null || (!named.contains(block.label.name()) && named.contains(label.name()))) {
            block.label = label;
        }
    }

    private void linkDirect(int index, Graph.Builder edges) {
        Block block = blocks.get(index);
        List<String> declared = declaredEdges.get(index);
        if (declared != null) {
            for (String label : declared) link(index, label, edges);
            return;
        }
        Instruction last = block.end > block.start ? code[block.end - 1] : null;
        if (last != null && (last.is(Kind.BRANCH) || last.is(Kind.CONDITIONAL_BRANCH))) {
            link(index, plainLabel(last), edges);
        }
        if (last != null && (last.is(Kind.JUMP) || last.is(Kind.CALL))) indirect.add(index);
        if (last != null && last.is(Kind.END)) block.exit = Exit.END;
        else if (last == null || !(last.is(Kind.BRANCH) || last.is(Kind.JUMP))) fallThrough(index, edges);
    }

    /** Null if the branch has a number or a sum for a target. */
    private static @Nullable String plainLabel(Instruction branch) {
        Operand.Symbol symbol = branch.symbol();
        if (symbol == null) return null;
        boolean isSum = symbol.text().indexOf('+') >= 0 || symbol.text().indexOf('-') >= 0;
        return isSum && !symbol.text().startsWith("\"") ? null : symbol.name();
    }

    private void fallThrough(int index, Graph.Builder edges) {
        if (index + 1 < blocks.size()) edges.edge(index, index + 1);
        else if (blocks.get(index).exit == Exit.NONE) blocks.get(index).exit = Exit.RETURN;
    }

    private void link(int from, @Nullable String label, Graph.Builder edges) {
        Integer to = label == null ? null : blockOfLabel.get(label);
        if (to == null) blocks.get(from).exit = Exit.UNKNOWN;
        else edges.edge(from, to);
    }

    /** A new edge may carry an address to another jump, so this repeats until the graph stays as it is. */
    private Graph linkIndirect(Graph.Builder edges) {
        Graph graph = edges.build();
        AddressTracer tracer = new AddressTracer(code, blocks, graph);
        boolean grew = true;
        while (grew) {
            tracer.use(graph);
            for (int index : indirect) {
                AddressTracer.Origins origins = tracer.trace(index);
                if (code[blocks.get(index).end - 1].is(Kind.CALL)) linkCall(blocks.get(index), origins, edges);
                else linkJump(index, origins, edges);
            }
            Graph next = edges.build();
            grew = false;
            for (int index : indirect) grew |= !Arrays.equals(graph.successors(index), next.successors(index));
            graph = next;
        }
        return graph;
    }

    private void linkCall(Block block, AddressTracer.Origins origins, Graph.Builder edges) {
        boolean isLocal = !origins.isComputed && blockOfLabel.keySet().containsAll(origins.symbols);
        block.callees = new int[isLocal ? origins.symbols.size() : 0];
        int count = 0;
        for (String symbol : origins.symbols) {
            Integer callee = blockOfLabel.get(symbol);
            if (callee == null) continue;
            edges.root(callee);
            if (isLocal) block.callees[count++] = callee;
        }
    }

    private void linkJump(int index, AddressTracer.Origins origins, Graph.Builder edges) {
        boolean leaves = origins.symbols.isEmpty();
        for (String symbol : origins.symbols) {
            Integer to = blockOfLabel.get(symbol);
            if (to == null) leaves = true;
            else edges.edge(index, to);
        }
        // A function may have saved its return address anywhere; a kernel has none to save.
        boolean isLost = (origins.isComputed && (isEntry || !leaves)) || (origins.usesPc && origins.symbols.isEmpty());
        blocks.get(index).exit = isLost ? Exit.UNKNOWN : leaves ? Exit.RETURN : Exit.NONE;
    }

    /** Labelled code that nothing leads to is another way in, such as the entry for preloaded arguments. */
    private Graph withOtherEntries(Graph graph, Graph.Builder edges) {
        BitSet reached = new BitSet();
        int[] pending = new int[graph.size()];
        for (int root = labelled.nextSetBit(0); root >= 0; root = labelled.nextSetBit(root + 1)) {
            Block block = blocks.get(root);
            boolean isData =
                    block.start == block.end || code[block.start].mnemonic().startsWith(".");
            if (isData || graph.isReachable(root) || reached.get(root)) continue;
            edges.root(root);
            reached.set(root);
            int count = 0;
            pending[count++] = root;
            while (count > 0) {
                for (int next : graph.successors(pending[--count])) {
                    if (graph.isReachable(next) || reached.get(next)) continue;
                    reached.set(next);
                    pending[count++] = next;
                }
            }
        }
        return reached.isEmpty() ? graph : edges.build();
    }
}
