package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Puts in the fewest nops and waits that keep hazardous pairs apart. For each instruction that can come second in a
 * rule, it looks back along every path for one that came first, and makes up the largest shortfall. Putting
 * instructions in only ever widens distances, so one sweep is enough.
 */
public final class HazardInserter {
    /** A wait or a {@code v_nop} is also a wait state, so plain nops come last. */
    private static final List<Clock> NOP_CLOCKS =
            List.of(Clock.WAIT_STATES, Clock.UNTIL_VALU, Clock.SMEM_CLAUSE, Clock.VMEM_CLAUSE);

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Tolerance tolerance;
    private final HazardSearch search;
    private final Hazards hazards;
    private final long[] groups;
    private final Rewrite rewrite;

    /** For each clock, the rules for which the kernel has both sorts of instruction. */
    private final long[] rulesByClock;

    private final long possible;

    private HazardInserter(Kernel kernel, Tolerance tolerance) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.tolerance = tolerance;
        this.search = new HazardSearch(kernel);
        this.hazards = search.hazards;
        this.rewrite = new Rewrite(kernel);
        this.groups = new long[flow.code().length];
        long allGroups = 0;
        for (int at = 0; at < groups.length; at++) {
            groups[at] = hazards.groups(flow.code()[at]);
            allGroups |= groups[at];
        }
        this.possible = hazards.asFirst(allGroups) & hazards.asSecond(allGroups);
        this.rulesByClock = byClock(possible);
    }

    public static Kernel insert(Kernel kernel, Tolerance tolerance) {
        HazardInserter inserter = new HazardInserter(kernel, tolerance);
        BitSet glued = Instructions.addressSequences(kernel.flow().code());
        for (int block = 0; block < kernel.flow().blockCount() && inserter.possible != 0; block++) {
            if (kernel.flow().graph().isReachable(block)) inserter.sweep(block, glued);
        }
        return inserter.rewrite.apply();
    }

    private long[] byClock(long rules) {
        long[] masks = new long[Clock.values().length + NOP_CLOCKS.size()];
        for (long rest = rules; rest != 0; rest &= rest - 1) {
            Clock clock = rule(rest).clock();
            masks[NOP_CLOCKS.contains(clock) ? Clock.values().length + NOP_CLOCKS.indexOf(clock) : clock.ordinal()] |=
                    Long.lowestOneBit(rest);
        }
        return Arrays.stream(masks).filter(mask -> mask != 0).toArray();
    }

    private void sweep(int block, BitSet glued) {
        Trail trail = new Trail(flow.end(block) - flow.start(block));
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = flow.code()[at];
            boolean mayPrecede = !glued.get(at) || Instructions.isGetPc(instruction);
            long asSecond = mayPrecede ? hazards.asSecond(groups[at]) : 0;
            for (long rules : rulesByClock) {
                if ((rules & asSecond) != 0) guard(at, rules & asSecond, block, trail);
            }
            trail.add(instruction, hazards.asFirst(groups[at]) & possible);
        }
        search.setTrail(block, trail);
    }

    private void guard(int at, long rules, int block, Trail trail) {
        Instruction second = flow.code()[at];
        if (search.shortfall(second, rules, block, trail, trail.size()) == 0) return;
        int missing = 0;
        for (long rest = rules; rest != 0; rest &= rest - 1) {
            int shortfall = search.shortfall(second, Long.lowestOneBit(rest), block, trail, trail.size());
            if (shortfall > missing && !tolerance.tolerates(second, rule(rest), Long.lowestOneBit(rest)))
                missing = shortfall;
        }
        if (missing == 0) return;
        List<Instruction> filler = rule(rules).clock().filler(missing, second, kernel.target());
        rewrite.before(at, filler);
        // A guard is no cause for another.
        for (Instruction guard : filler) trail.add(guard, 0);
    }

    private Hazard rule(long mask) {
        return hazards.all().get(Long.numberOfTrailingZeros(mask));
    }
}
