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
    private record Site(int block, int at) {}

    private final Instruction[] code;
    private final List<Block> blocks;
    private final Graph graph;
    /** For a register, the writes of it that reach the start of each block. */
    private final Map<Integer, Map<Integer, Set<Site>>> reaching = new HashMap<>();

    AddressTracer(Instruction[] code, List<Block> blocks, Graph graph) {
        this.code = code;
        this.blocks = blocks;
        this.graph = graph;
    }

    /** For the last instruction of a block. */
    Origins trace(int block) {
        Origins origins = new Origins();
        Site jump = new Site(block, blocks.get(block).end - 1);
        String declared = code[jump.at()].annotations().ir().jumpTarget();
        if (declared != null) {
            origins.symbols.add(declared);
            return origins;
        }
        Set<Site> seen = new HashSet<>();
        ArrayDeque<Site> pending = new ArrayDeque<>(List.of(jump));
        // s_add_pc with a number goes where only the assembler can tell.
        origins.usesPc = code[jump.at()].opcode().mnemonic().startsWith("s_add_pc");
        while (!pending.isEmpty()) {
            Site site = pending.remove();
            Instruction instruction = code[site.at()];
            Operand.Symbol symbol = instruction.symbol();
            if (symbol != null) {
                origins.symbols.add(symbol.name());
            } else if (instruction.is("s_getpc_b64") || instruction.is("s_get_pc_i64")) {
                origins.usesPc = true;
            } else if (site.equals(jump) || instruction.is(Kind.SALU)) {
                for (Site writer : writersOfSources(site)) {
                    if (seen.add(writer) && !code[writer.at()].is(Kind.CALL)) pending.add(writer);
                }
            } else {
                origins.isComputed = true;
            }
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
        for (int at = before - 1; at >= blocks.get(block).start; at--) {
            if (code[at].writes(register)) return at;
        }
        return -1;
    }

    /** Carries each block's last write forward through the blocks that have none. */
    private Map<Integer, Set<Site>> solve(int register) {
        int[] lastWrites = new int[blocks.size()];
        for (int block = 0; block < lastWrites.length; block++) {
            lastWrites[block] = lastWrite(register, block, blocks.get(block).end);
        }
        Map<Integer, Set<Site>> atStart = new HashMap<>();
        ArrayDeque<Integer> pending = new ArrayDeque<>();
        for (int block = 0; block < lastWrites.length; block++) {
            if (lastWrites[block] < 0) continue;
            Site write = new Site(block, lastWrites[block]);
            pending.add(block);
            while (!pending.isEmpty()) {
                for (int next : graph.successors(pending.remove())) {
                    boolean isNew =
                            atStart.computeIfAbsent(next, _ -> new HashSet<>()).add(write);
                    if (isNew && lastWrites[next] < 0) pending.add(next);
                }
            }
        }
        return atStart;
    }
}
