package dev.wavesmith.timing.predict;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the likely way through a kernel or round a loop. At a branch it takes the side that the profile visited more
 * often. Failing that it shuns an exit before any loop, takes the side on which some lane is active, or else falls
 * through, since compilers lay code out so. No block is passed twice, so an inner loop counts once.
 */
public final class Routes {
    private final ControlFlow flow;
    private final Profile profile;

    public Routes(ControlFlow flow, Profile profile) {
        this.flow = flow;
        this.profile = profile;
    }

    public static boolean leadsTo(ControlFlow flow, int from, int to) {
        for (int successor : flow.graph().successors(from)) {
            if (successor == to) return true;
        }
        return false;
    }

    /** The blocks from the entry to an exit; in a kernel that never ends, to where they would repeat. */
    public int[] through() {
        return search(0, null, beforeLoops());
    }

    /** The blocks of one iteration. */
    public int[] round(Loop loop) {
        return search(loop.header(), loop, new BitSet());
    }

    /** The blocks from which a loop can be reached. */
    private BitSet beforeLoops() {
        BitSet found = new BitSet();
        ArrayDeque<Integer> open = new ArrayDeque<>();
        for (Loop loop : flow.loops().all()) open.add(loop.header());
        while (!open.isEmpty()) {
            for (int before : flow.graph().predecessors(open.remove())) {
                if (!found.get(before)) open.add(before);
                found.set(before);
            }
        }
        return found;
    }

    /** Depth first. A branch back is taken only where the loop goes no further. */
    private int[] search(int start, @Nullable Loop loop, BitSet preferred) {
        int[] path = new int[loop == null ? flow.blockCount() : loop.nodes().length];
        int[] firstDeadEnd = null;
        BitSet seen = new BitSet();
        int length = 0;
        path[length++] = start;
        seen.set(start);
        while (length > 0) {
            int block = path[length - 1];
            if (flow.loops().innermost(block) != null) preferred.clear();
            int next = likeliest(block, loop, seen, preferred);
            boolean canEnd = loop == null ? flow.exit(block) != ControlFlow.Exit.NONE : leadsTo(flow, block, start);
            if (canEnd && (next < 0 || isRare(next, block))) return Arrays.copyOf(path, length);
            if (next >= 0) {
                path[length++] = next;
                seen.set(next);
            } else {
                if (firstDeadEnd == null) firstDeadEnd = Arrays.copyOf(path, length);
                length--;
            }
        }
        return firstDeadEnd == null ? new int[] {start} : firstDeadEnd;
    }

    private boolean isRare(int next, int block) {
        return 2 * profile.visits(next) < profile.visits(block);
    }

    private int likeliest(int block, @Nullable Loop loop, BitSet seen, BitSet preferred) {
        int best = -1;
        for (int next : flow.graph().successors(block)) {
            if (seen.get(next) || (loop != null && !loop.contains(next))) continue;
            if (best < 0 || prefersFallingThrough(block, best, next, preferred)) best = next;
        }
        return best;
    }

    private boolean prefersFallingThrough(int block, int target, int next, BitSet preferred) {
        double difference = profile.visits(next) - profile.visits(target);
        if (Math.abs(difference) > 0) return difference > 0;
        if (preferred.get(next) != preferred.get(target)) return preferred.get(next);
        return !flow.code()[flow.end(block) - 1].is("s_cbranch_execnz");
    }
}
