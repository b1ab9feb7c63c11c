package dev.wavesmith.timing.predict;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries a profile over to another version of its kernel, along a pairing of their instructions. */
final class ProfileTransfer {
    private static final int LOST = -1;

    private final Profile profile;
    private final ControlFlow from;
    private final ControlFlow to;
    private final int[] partners;

    ProfileTransfer(Profile profile, ControlFlow from, ControlFlow to, int[] partners) {
        this.profile = profile;
        this.from = from;
        this.to = to;
        this.partners = partners;
    }

    Profile result() {
        int[] latencies = new int[to.code().length];
        for (int old = 0; old < partners.length; old++) {
            if (partners[old] >= 0) latencies[partners[old]] = profile.latency(old);
        }
        List<int[]> routes = new ArrayList<>();
        for (int[] old : profile.routes()) {
            int[] route = retrace(old);
            if (route == null) break;
            routes.add(route);
        }
        return routes.isEmpty() || routes.size() < profile.routes().size()
                ? new Profile(profile.launch(), true, List.of(), visits(), latencies)
                : Profile.traced(to, profile.launch(), routes, latencies);
    }

    /** Walks the new code, and decides each branch as the wave did. Null if it meets other branches than the wave. */
    private int @Nullable [] retrace(int[] old) {
        IntStream.Builder route = IntStream.builder();
        int block = entry(old[0]);
        for (int step = 0; step < old.length - 1; step++) {
            int[] ways = from.graph().successors(old[step]);
            if (ways.length < 2) continue;
            block = runToChoice(block, route);
            int branch = from.end(old[step]) - 1;
            if (block == LOST || !isSameBranch(branch, block)) return null;
            block = to.graph().successors(block)[ways[0] == old[step + 1] ? 0 : 1];
        }
        block = runToChoice(block, route);
        boolean hasEnded = from.exit(old[old.length - 1]) == ControlFlow.Exit.END;
        if (block == LOST || (hasEnded && to.graph().successors(block).length > 0)) return null;
        return route.build().toArray();
    }

    /** Waves with preloaded arguments skip the first block, which ends in a branch to their entry. */
    private int entry(int oldBlock) {
        int[] ways = to.graph().successors(0);
        if (ways.length != 1) return 0;
        for (int old = from.start(oldBlock); old < from.end(oldBlock); old++) {
            if (partners[old] >= 0 && to.blockOf(partners[old]) == 0) return 0;
        }
        return ways[0];
    }

    /** Adds blocks up to one that has a choice of ways or none, and returns that. */
    private int runToChoice(int start, IntStream.Builder route) {
        int block = start;
        for (int steps = 0; steps < to.blockCount(); steps++) {
            route.add(block);
            int[] ways = to.graph().successors(block);
            if (ways.length != 1) return block;
            block = ways[0];
        }
        return LOST;
    }

    private boolean isSameBranch(int oldBranch, int block) {
        int branch = to.end(block) - 1;
        return to.graph().successors(block).length == 2
                && partners[oldBranch] == branch
                && from.code()[oldBranch]
                        .opcode()
                        .mnemonic()
                        .equals(to.code()[branch].opcode().mnemonic());
    }

    /** A block ran as often as the median of its instructions' partners. */
    private double[] visits() {
        double[] byInstruction = new double[to.code().length];
        Arrays.fill(byInstruction, Double.NaN);
        for (int old = 0; old < partners.length; old++) {
            if (partners[old] >= 0) byInstruction[partners[old]] = profile.visits(from.blockOf(old));
        }
        double[] visits = new double[to.blockCount()];
        for (int block : to.graph().reversePostOrder()) {
            double[] known = Arrays.stream(byInstruction, to.start(block), to.end(block))
                    .filter(count -> !Double.isNaN(count))
                    .sorted()
                    .toArray();
            visits[block] = known.length > 0 ? known[known.length / 2] : inherited(block, visits);
        }
        return visits;
    }

    /** A new block takes an even share from each block before it, and a loop that ends passes on its entries. */
    private double inherited(int block, double[] visits) {
        double sum = block == 0 ? 1 : 0;
        for (int before : to.graph().predecessors(block)) {
            Loop left = to.loops().innermost(before);
            sum += left != null && !left.contains(block)
                    ? Profile.entries(to, left, visits)
                    : visits[before] / to.graph().successors(before).length;
        }
        return sum;
    }
}
