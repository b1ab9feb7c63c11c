package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks back from an instruction, along every path and as far as the rules reach, for one that it comes too soon after. */
final class HazardSearch {
    /** Past this many blocks in a row, the search assumes that the first instruction comes next. */
    private static final int DEEPEST = 200;

    private static final int NO_CALL = -1;

    /**
     * Where a search has got to.
     *
     * @param call the block that called the routine which the search has entered from its return
     */
    private record Visit(int block, int call, int depth) {}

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
    private final Map<Long, Integer> visited = new HashMap<>();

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
        return search(second, rules, clock, new Visit(block, NO_CALL, 0), trail, length, 0);
    }

    private int search(
            Instruction second, long rules, Clock clock, Visit visit, Trail trail, int length, int ticksSoFar) {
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
        for (Visit previous : before(visit)) {
            long key = (long) previous.call() * trails.length + previous.block();
            if (visited.getOrDefault(key, Integer.MAX_VALUE) <= ticks) continue;
            visited.put(key, ticks);
            Trail earlier = trail(previous.block());
            int found = previous.depth() > DEEPEST
                    ? worstCase(rules, ticks)
                    : search(second, rules, clock, previous, earlier, earlier.size(), ticks);
            shortfall = Math.max(shortfall, found);
        }
        passed.subList(passed.size() - length, passed.size()).clear();
        return shortfall;
    }

    /** A routine that was entered from its return is left towards that same call. */
    private List<Visit> before(Visit visit) {
        int block = visit.block();
        List<Visit> visits = new ArrayList<>(2);
        boolean isEntry = visit.call() != NO_CALL
                && Arrays.stream(flow.callees(visit.call())).anyMatch(callee -> callee == block);
        if (isEntry) visits.add(new Visit(visit.call(), NO_CALL, visit.depth() + 1));
        boolean followsCall = block > 0 && flow.callees(block - 1).length > 0;
        for (int previous : (isEntry ? flow.graph() : flow.acrossCalls()).predecessors(block)) {
            int call = followsCall && flow.exit(previous) == ControlFlow.Exit.RETURN ? block - 1 : visit.call();
            if (flow.graph().isReachable(previous)) visits.add(new Visit(previous, call, visit.depth() + 1));
        }
        return visits;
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
