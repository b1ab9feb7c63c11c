package dev.wavesmith.check.equivalence;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the blocks of two kernels one to one, by following both from their entries. Labels and layout do not matter,
 * and a block that only waits or leads on is passed through.
 */
final class Pairing {
    static final int NONE = -1;

    /** The branches that are others with their two ways swapped. */
    private static final Map<String, String> OPPOSITES = Map.of(
            "s_cbranch_scc1",
            "s_cbranch_scc0",
            "s_cbranch_vccnz",
            "s_cbranch_vccz",
            "s_cbranch_execnz",
            "s_cbranch_execz");

    record Pair(int oldBlock, int newBlock) {}

    /** One kernel's blocks. */
    static final class Side {
        private final ControlFlow flow;
        private final IntPredicate isIdle;
        /** For each block, the first one from there on that does anything. */
        private final int[] destinations;

        private final int[] pairOfBlock;

        private Side(ControlFlow flow, IntPredicate isIdle) {
            this.flow = flow;
            this.isIdle = isIdle;
            this.destinations = new int[flow.blockCount()];
            this.pairOfBlock = new int[flow.blockCount()];
            Arrays.fill(destinations, NONE);
            Arrays.fill(pairOfBlock, NONE);
        }

        /** The number of the pair that control reaches from the start of a block, or NONE. */
        int pairAt(int block) {
            return pairOfBlock[destination(block)];
        }

        private int destination(int start) {
            List<Integer> passed = new ArrayList<>();
            int block = start;
            while (destinations[block] == NONE) {
                // This also ends a loop of empty blocks.
                destinations[block] = block;
                if (!leadsOn(block)) break;
                passed.add(block);
                block = flow.graph().successors(block)[0];
            }
            for (int skipped : passed) destinations[skipped] = destinations[block];
            return destinations[block];
        }

        private boolean leadsOn(int block) {
            return flow.graph().successors(block).length == 1
                    && flow.exit(block) == ControlFlow.Exit.NONE
                    && isIdle.test(block);
        }

        private int[] entries() {
            Set<Integer> entries = new LinkedHashSet<>();
            for (int root : flow.roots()) entries.add(destination(root));
            return entries.stream().mapToInt(Integer::intValue).toArray();
        }

        /** Where a block goes. For a conditional branch, first where it goes if its flag or mask is zero. */
        private int[] ways(int block) {
            int[] successors = flow.graph().successors(block);
            Instruction last = last(block);
            if (last == null || !last.is(Kind.CONDITIONAL_BRANCH)) return successors;
            int taken = successors[0];
            int next = successors[successors.length - 1];
            return OPPOSITES.containsKey(last.opcode().mnemonic()) ? new int[] {next, taken} : new int[] {taken, next};
        }

        private @Nullable Instruction last(int block) {
            return flow.end(block) > flow.start(block) ? flow.code()[flow.end(block) - 1] : null;
        }
    }

    private final Side before;
    private final Side after;
    private final List<Pair> pairs = new ArrayList<>();
    private @Nullable Discrepancy mismatch;

    private Pairing(Side before, Side after) {
        this.before = before;
        this.after = after;
        if (!pairAll(before.entries(), after.entries())) {
            mismatch = Discrepancy.ofKernel(Verdict.UNKNOWN, null, "the code has other entry points");
        }
        for (int i = 0; i < pairs.size() && mismatch == null; i++) {
            Pair pair = pairs.get(i);
            boolean leavesAlike = before.flow.exit(pair.oldBlock) == after.flow.exit(pair.newBlock);
            if (leavesAlike
                    && pairAll(before.ways(pair.oldBlock), after.ways(pair.newBlock))
                    && pairAll(before.flow.callees(pair.oldBlock), after.flow.callees(pair.newBlock))) {
                continue;
            }
            mismatch = Discrepancy.ofKernel(
                    Verdict.UNKNOWN, after.last(pair.newBlock), "control goes on from here in another way than before");
        }
    }

    static Pairing of(Kernel original, Kernel rewrite) {
        Pairing pairing = new Pairing(passingEmptyBlocks(original.flow()), passingEmptyBlocks(rewrite.flow()));
        // A block goes with its last instruction, so dropping dead code may have changed the graph.
        return pairing.mismatch == null
                ? pairing
                : new Pairing(passingDeadBlocks(original), passingDeadBlocks(rewrite));
    }

    private static Side passingEmptyBlocks(ControlFlow flow) {
        return new Side(
                flow,
                block -> Arrays.stream(flow.code(), flow.start(block), flow.end(block))
                        .allMatch(Behaviour::isIdle));
    }

    private static Side passingDeadBlocks(Kernel kernel) {
        return new Side(kernel.flow(), new Liveness(kernel)::isDead);
    }

    /** A branch's mnemonic, or that of its opposite, whichever stands for both. */
    static String test(Instruction branch) {
        return OPPOSITES.getOrDefault(
                branch.opcode().mnemonic(), branch.opcode().mnemonic());
    }

    Side before() {
        return before;
    }

    Side after() {
        return after;
    }

    List<Pair> pairs() {
        return pairs;
    }

    /** Where the two graphs part, if they do. */
    @Nullable
    Discrepancy mismatch() {
        return mismatch;
    }

    private boolean pairAll(int[] oldBlocks, int[] newBlocks) {
        if (oldBlocks.length != newBlocks.length) return false;
        for (int i = 0; i < oldBlocks.length; i++) {
            int oldBlock = before.destination(oldBlocks[i]);
            int newBlock = after.destination(newBlocks[i]);
            if (before.pairOfBlock[oldBlock] != after.pairOfBlock[newBlock]) return false;
            if (before.pairOfBlock[oldBlock] != NONE) continue;
            before.pairOfBlock[oldBlock] = pairs.size();
            after.pairOfBlock[newBlock] = pairs.size();
            pairs.add(new Pair(oldBlock, newBlock));
        }
        return true;
    }
}
