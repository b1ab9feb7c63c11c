package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks back from an instruction, along every path and as far as the rules reach, for one that it comes too soon after. */
final class HazardSearch {
    private static final int MOST_BLOCKS_BACK = 500;

    final Hazards hazards;
    private final ControlFlow flow;
    private final Generation generation;

    /** By block; made from the kernel when a search first gets there, unless the caller has set it. */
    private final @Nullable Trail[] trails;

    /** For each distance, the rules that can ask for more. */
    private final long[] rulesBeyond = new long[Clock.ENDS + 1];

    /** The instructions that the search has passed, nearest to its start first. */
    private final List<Instruction> passed = new ArrayList<>();

    /** The fewest ticks with which the search has reached each block. */
    private final Map<Integer, Integer> visited = new HashMap<>();

    HazardSearch(Kernel kernel) {
        this.hazards = Hazards.of(kernel.target(), kernel.waveSize());
        this.flow = kernel.flow();
        this.generation = kernel.target().generation();
        this.trails = new Trail[flow.blockCount()];
        for (int rule = 0; rule < hazards.all().size(); rule++) {
            for (int distance = hazards.reach(hazards.all().get(rule)) - 1; distance >= 0; distance--)
                rulesBeyond[distance] |= 1L << rule;
        }
    }

    void setTrail(int block, Trail trail) {
        trails[block] = trail;
    }

    Trail trail(int block) {
        Trail trail = trails[block];
        if (trail != null) return trail;
        trail = new Trail(flow.end(block) - flow.start(block));
        for (int at = flow.start(block); at < flow.end(block); at++)
            trail.add(flow.code()[at], hazards.asFirst(hazards.groups(flow.code()[at])));
        trails[block] = trail;
        return trail;
    }

    /** The most ticks that {@code second} lacks after the first {@code length} of a block's trail, by rules on one clock. */
    int shortfall(Instruction second, long rules, int block, Trail trail, int length) {
        if (!visited.isEmpty()) visited.clear();
        Clock clock = hazards.all().get(Long.numberOfTrailingZeros(rules)).clock();
        return search(second, rules, clock, block, trail, length, 0);
    }

    private int search(
            Instruction second, long rules, Clock clock, int block, Trail trail, int length, int ticksSoFar) {
        long reads = Conflicts.signature(second.reads());
        long writes = Conflicts.signature(second.writes());
        int ticks = ticksSoFar;
        int shortfall = 0;
        int at = length - 1;
        for (; at >= 0 && isInReach(rules, ticks); at--) {
            long candidates = trail.asFirst(at) & rules & rulesBeyond[ticks];
            if (candidates != 0) {
                boolean mayShare = trail.mayShareRegisters(at, reads, writes);
                candidates &=
                        hazards.registerFree() | (mayShare ? hazards.byRegisters(trail.instruction(at), second) : 0);
                if (candidates != 0)
                    shortfall = Math.max(shortfall, judge(trail, at, length, second, candidates, ticks));
            }
            ticks += clock.ticks(trail.instruction(at), generation);
        }
        if (!isInReach(rules, ticks)) return shortfall;
        for (at = length - 1; at >= 0; at--) passed.add(trail.instruction(at));
        for (int previous : flow.acrossCalls().predecessors(block)) {
            if (visited.getOrDefault(previous, Integer.MAX_VALUE) <= ticks
                    || !flow.graph().isReachable(previous)) continue;
            visited.put(previous, ticks);
            Trail earlier = trail(previous);
            int found = visited.size() > MOST_BLOCKS_BACK
                    ? worstCase(rules, ticks)
                    : search(second, rules, clock, previous, earlier, earlier.size(), ticks);
            shortfall = Math.max(shortfall, found);
        }
        passed.subList(passed.size() - length, passed.size()).clear();
        return shortfall;
    }

    private boolean isInReach(long rules, int ticks) {
        return ticks < Clock.ENDS && (rules & rulesBeyond[ticks]) != 0;
    }

    private int worstCase(long rules, int ticks) {
        int reach = ticks;
        while (isInReach(rules, reach)) reach++;
        return reach - ticks;
    }

    private int judge(Trail trail, int at, int length, Instruction second, long rules, int ticks) {
        Instruction first = trail.instruction(at);
        int shortfall = 0;
        for (long rest = rules; rest != 0; rest &= rest - 1) {
            Hazard rule = hazards.all().get(Long.numberOfTrailingZeros(rest));
            int lacking = rule.distance(first, second) - ticks;
            if (lacking <= shortfall) continue;
            List<Instruction> between = new ArrayList<>();
            for (int later = at + 1; later < length; later++) between.add(trail.instruction(later));
            between.addAll(passed.reversed());
            if (rule.holdsAcross(first, between, second)) shortfall = lacking;
        }
        return shortfall;
    }
}
