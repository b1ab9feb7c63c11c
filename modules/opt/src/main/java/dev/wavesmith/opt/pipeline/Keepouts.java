package dev.wavesmith.opt.pipeline;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Places;
import dev.wavesmith.opt.pass.Scope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The blocks of a kernel that a pipeline leaves as they are, each with the reason. */
final class Keepouts {
    /** No hazard reaches further, in instructions. */
    private static final int HAZARD_REACH = 24;

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Map<Integer, String> reasons = new TreeMap<>();

    private @Nullable Places places;

    /** Starts with what is not understood. */
    Keepouts(Kernel kernel) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        if (!Hazards.of(kernel.target(), kernel.waveSize()).isComplete())
            addAll("some hazards of " + kernel.target() + " are not known");
        for (int block = 0; block < flow.blockCount(); block++) {
            if (!flow.graph().isReachable(block)) {
                reasons.putIfAbsent(block, "it is never reached");
                continue;
            }
            if (flow.exit(block) == ControlFlow.Exit.UNKNOWN) addAll("a jump goes to a place that is not known");
            for (int at = flow.start(block); at < flow.end(block); at++) {
                if (!Instructions.mayUseAnyRegister(flow.code()[at])) continue;
                addUnknown(block, flow.code()[at]);
                if (hasLastingMode(block))
                    addAll("`" + flow.code()[at] + "` (" + flow.code()[at].location()
                            + ") is in a block that changes what later code does");
                break;
            }
        }
    }

    /** Indexing that stays on renames later operands, and loads that were skipped falsify later counts. */
    private boolean hasLastingMode(int block) {
        boolean isIndexing = false;
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = flow.code()[at];
            if (instruction.is("s_setvskip")) return true;
            isIndexing = instruction.is("s_set_gpr_idx_on") || (isIndexing && !instruction.is("s_set_gpr_idx_off"));
        }
        return isIndexing;
    }

    private void addUnknown(int block, Instruction instruction) {
        String reason = "`" + instruction + "` (" + instruction.location() + ") "
                + (instruction.isOpaque() ? "is not understood" : "may use any register");
        // These waits and modes act at any distance.
        if (kernel.target().generation().atLeast(Generation.GFX12) && instruction.isOpaque()) addAll(reason);
        reasons.put(block, reason);
        spread(block, flow.acrossCalls()::successors, reason);
        spread(block, flow.acrossCalls()::predecessors, reason);
    }

    /** The code around an unknown instruction may be its hazard padding. */
    private void spread(int origin, IntFunction<int[]> edges, String reason) {
        Map<Integer, Integer> distances = new HashMap<>(Map.of(origin, 0));
        ArrayDeque<Integer> pending = new ArrayDeque<>(List.of(origin));
        while (!pending.isEmpty()) {
            int block = pending.remove();
            for (int next : edges.apply(block)) {
                reasons.putIfAbsent(next, reason);
                int distance = distances.getOrDefault(block, 0) + flow.end(next) - flow.start(next);
                if (distance >= distances.getOrDefault(next, HAZARD_REACH)) continue;
                distances.put(next, distance);
                pending.add(next);
            }
        }
    }

    /** Tells whether the block was still free. */
    boolean add(int block, String reason) {
        return reasons.putIfAbsent(block, reason) == null;
    }

    /** The block of the original that a statement is from; -1 for one that a pass made. */
    int blockOf(Instruction instruction) {
        if (places == null) places = new Places(kernel);
        int at = places.indexOf(instruction);
        return at == Places.NONE ? -1 : flow.blockOf(at);
    }

    void addAll(String reason) {
        if (isAll()) return;
        for (int block = 0; block < flow.blockCount(); block++) reasons.putIfAbsent(block, reason);
    }

    boolean isAll() {
        return reasons.size() == flow.blockCount();
    }

    Scope from(Scope scope) {
        List<Instruction> frozen = new ArrayList<>();
        for (int block : reasons.keySet())
            frozen.addAll(Arrays.asList(flow.code()).subList(flow.start(block), flow.end(block)));
        return scope.without(frozen);
    }

    Map<Integer, String> reasons() {
        return reasons;
    }
}
