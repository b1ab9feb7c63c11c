package dev.wavesmith.isa.program;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.graph.Graph;
import dev.wavesmith.isa.program.ControlFlow.Block;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Finds where a jump or call through registers goes. Code builds such an address from {@code s_getpc} and a label's
 * distance, in several idioms, so this follows the scalar arithmetic backwards until it meets labels.
 */
final class AddressTracer {
    /** What an address may have been made from. A register that the kernel never wrote adds nothing. */
    static final class Origins {
        final Set<String> symbols = new TreeSet<>();
        boolean usesPc;
        /** Whether a load or another unknown value went into it. */
        boolean isComputed;
    }

    /** An instruction, by its block and its index in the code. */
    private record Site(int block, int at) {
        // A record's own are slow until the optimizing compiler has run.
        @Override
        public boolean equals(Object other) {
            return other instanceof Site that && at == that.at;
        }

        @Override
        public int hashCode() {
            return at;
        }
    }

    private final Instruction[] code;
    private final List<Block> blocks;
    private Graph graph;

    /** For a register, its last write in each block. */
    private final Map<Integer, int[]> lastWrites = new HashMap<>();

    /** By the writes that a jump reads, since many calls share theirs. */
    private final Map<Set<Site>, Origins> traced = new HashMap<>();

    /** For a register, the writes of it that reach the start of each block. */
    private final Map<Integer, Map<Integer, Set<Site>>> reaching = new HashMap<>();

    AddressTracer(Instruction[] code, List<Block> blocks, Graph graph) {
        this.code = code;
        this.blocks = blocks;
        this.graph = graph;
    }

    /** Goes on with more edges. */
    void use(Graph grown) {
        graph = grown;
        reaching.clear();
        traced.clear();
    }

    /** For the last instruction of a block. */
    Origins trace(int block) {
        Site jump = new Site(block, blocks.get(block).end - 1);
        Instruction instruction = code[jump.at()];
        String declared = instruction.annotations().ir().jumpTarget();
        Operand.Symbol symbol = instruction.symbol();
        // s_add_pc with a number goes where only the assembler can tell.
        boolean addsToPc = instruction.opcode().mnemonic().startsWith("s_add_pc");
        if (declared == null && symbol == null && !addsToPc)
            return traced.computeIfAbsent(writersOfSources(jump), this::follow);
        Origins origins = follow(declared == null && symbol == null ? writersOfSources(jump) : Set.of());
        if (declared != null) origins.symbols.add(declared);
        else if (symbol != null) origins.symbols.add(symbol.name());
        origins.usesPc |= addsToPc;
        return origins;
    }

    private Origins follow(Set<Site> writers) {
        Origins origins = new Origins();
        Set<Site> seen = new HashSet<>();
        ArrayDeque<Site> pending = new ArrayDeque<>(writers);
        while (!pending.isEmpty()) {
            Site site = pending.remove();
            Instruction instruction = code[site.at()];
            if (!seen.add(site) || instruction.is(Kind.CALL)) continue;
            Operand.Symbol symbol = instruction.symbol();
            if (symbol != null) origins.symbols.add(symbol.name());
            else if (instruction.is("s_getpc_b64") || instruction.is("s_get_pc_i64")) origins.usesPc = true;
            else if (instruction.is(Kind.SALU)) pending.addAll(writersOfSources(site));
            else origins.isComputed = true;
        }
        return origins;
    }

    private Set<Site> writersOfSources(Site site) {
        Set<Site> writers = new HashSet<>();
        for (int read : code[site.at()].reads()) {
            if (Access.operand(read) == Access.IMPLICIT) continue;
            int register = Access.first(read);
            int local = lastWrite(register, site.block(), site.at());
            if (local >= 0) writers.add(new Site(site.block(), local));
            else writers.addAll(reaching.computeIfAbsent(register, this::solve).getOrDefault(site.block(), Set.of()));
        }
        return writers;
    }

    private int lastWrite(int register, int block, int before) {
        int access = Access.of(register, 1, Half.WHOLE, 0);
        for (int at = before - 1, start = blocks.get(block).start; at >= start; at--) {
            if (Access.overlap(code[at].writes(), access)) return at;
        }
        return -1;
    }

    /** Carries each block's last write forward through the blocks that have none. */
    private Map<Integer, Set<Site>> solve(int register) {
        int[] last = lastWrites.computeIfAbsent(
                register,
                _ -> IntStream.range(0, blocks.size())
                        .map(block -> lastWrite(register, block, blocks.get(block).end))
                        .toArray());
        Map<Integer, Set<Site>> atStart = new HashMap<>();
        ArrayDeque<Integer> pending = new ArrayDeque<>();
        for (int block = 0; block < last.length; block++) {
            if (last[block] < 0) continue;
            Site write = new Site(block, last[block]);
            pending.add(block);
            while (!pending.isEmpty()) {
                for (int next : graph.successors(pending.remove())) {
                    boolean isNew =
                            atStart.computeIfAbsent(next, _ -> new HashSet<>()).add(write);
                    if (isNew && last[next] < 0) pending.add(next);
                }
            }
        }
        return atStart;
    }
}
