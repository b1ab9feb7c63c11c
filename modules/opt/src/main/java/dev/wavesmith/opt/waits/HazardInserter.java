package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts in the fewest nops and waits that keep hazardous pairs apart. For each instruction that can come second in a
 * rule, it looks back along every path for one that came first, as far as the rule reaches, and makes up the largest
 * shortfall. Putting instructions in only ever widens distances, so one sweep is enough.
 */
public final class HazardInserter {
    private static final Clock[] CLOCKS = Clock.values();
    /** A wait or a {@code v_nop} is also a wait state, so plain nops come last. */
    private static final List<Clock> NOP_CLOCKS =
            List.of(Clock.WAIT_STATES, Clock.UNTIL_VALU, Clock.SMEM_CLAUSE, Clock.VMEM_CLAUSE);

    private static final int MOST_BLOCKS_BACK = 500;

    /** A block's instructions with the guards so far, and the rules in which each can come first. */
    private static final class Track {
        final List<Instruction> code = new ArrayList<>();
        long[] asFirst = new long[16];

        void add(Instruction instruction, long rules) {
            if (code.size() == asFirst.length) asFirst = Arrays.copyOf(asFirst, 2 * asFirst.length);
            asFirst[code.size()] = rules;
            code.add(instruction);
        }
    }

    private final Kernel kernel;
    private final ControlFlow flow;
    private final Generation generation;
    private final Hazards hazards;
    private final Hazard[] rules;
    private final long[] groups;
    private final Track[] tracks;
    /** The rules that are wanted, and for which the kernel has a first instruction. */
    private long possible;

    private final List<Clock> clocks = new ArrayList<>();
    /** The ticks of each clock since the start of the block; by rule, the tick from which nothing is in reach. */
    private final int[] now = new int[CLOCKS.length];

    private final int[] safeFrom;
    private final int[] missing = new int[CLOCKS.length];
    /** The instructions that have been passed while looking back, in program order. */
    private final ArrayDeque<Instruction> between = new ArrayDeque<>();

    private HazardInserter(Kernel kernel, Set<Hazard.Need> needs) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.generation = kernel.target().generation();
        this.hazards = Hazards.of(kernel.target(), kernel.waveSize());
        this.rules = hazards.all().toArray(new Hazard[0]);
        this.safeFrom = new int[rules.length];
        this.groups = new long[flow.code().length];
        this.tracks = new Track[flow.blockCount()];
        long allGroups = 0;
        for (int block = 0; block < tracks.length; block++) {
            tracks[block] = new Track();
            for (int at = flow.start(block); at < flow.end(block); at++) {
                groups[at] = hazards.groups(flow.code()[at]);
                tracks[block].add(flow.code()[at], hazards.asFirst(groups[at]));
                allGroups |= groups[at];
            }
        }
        for (long rest = hazards.asFirst(allGroups) & hazards.asSecond(allGroups); rest != 0; rest &= rest - 1) {
            Hazard rule = rules[Long.numberOfTrailingZeros(rest)];
            if (!needs.contains(rule.need())) continue;
            possible |= Long.lowestOneBit(rest);
            if (!clocks.contains(rule.clock())) clocks.add(rule.clock());
        }
        clocks.sort(Comparator.comparingInt(NOP_CLOCKS::indexOf));
    }

    public static Kernel insert(Kernel kernel, Set<Hazard.Need> needs) {
        HazardInserter inserter = new HazardInserter(kernel, needs);
        Rewrite rewrite = new Rewrite(kernel);
        BitSet glued = Instructions.addressSequences(kernel.flow().code());
        for (int block = 0; block < kernel.flow().blockCount() && inserter.possible != 0; block++) {
            if (kernel.flow().graph().isReachable(block)) inserter.sweep(block, glued, rewrite);
        }
        return rewrite.apply();
    }

    /** The rules that must hold, and those precautions that the kernel's author has taken everywhere. */
    public static Set<Hazard.Need> needsMetBy(Kernel kernel, boolean needsXnack) {
        Set<Hazard.Need> needs = EnumSet.of(Hazard.Need.ALWAYS);
        List<Hazard> rules = Hazards.of(kernel.target(), kernel.waveSize()).all();
        for (Hazard.Need need : List.of(Hazard.Need.XNACK, Hazard.Need.ADVISED)) {
            boolean exists = rules.stream().anyMatch(rule -> rule.need() == need);
            boolean isRequired = need == Hazard.Need.XNACK && needsXnack;
            if (exists && (isRequired || insert(kernel, EnumSet.of(need)) == kernel)) needs.add(need);
        }
        return needs;
    }

    private void sweep(int block, BitSet glued, Rewrite rewrite) {
        Track track = new Track();
        Arrays.fill(now, 0);
        boolean hasPast = flow.acrossCalls().predecessors(block).length > 0;
        for (int rule = 0; rule < rules.length; rule++) safeFrom[rule] = hasPast ? hazards.reach(rules[rule]) : 0;
        for (int at = flow.start(block); at < flow.end(block); at++) {
            Instruction instruction = flow.code()[at];
            boolean mayPrecede = !glued.get(at) || Instructions.isGetPc(instruction);
            long candidates = mayPrecede ? hazards.asSecond(groups[at]) & possible : 0;
            for (List<Instruction> filler = filler(block, track, instruction, candidates);
                    !filler.isEmpty();
                    filler = filler(block, track, instruction, candidates)) {
                rewrite.before(at, filler);
                // A guard is no cause for another.
                for (Instruction guard : filler) append(track, guard, 0);
            }
            append(track, instruction, tracks[block].asFirst[at - flow.start(block)]);
        }
        tracks[block] = track;
    }

    private void append(Track track, Instruction instruction, long asFirst) {
        track.add(instruction, asFirst);
        for (int i = 0; i < clocks.size(); i++)
            now[clocks.get(i).ordinal()] += clocks.get(i).ticks(instruction, generation);
        for (long rest = asFirst & possible; rest != 0; rest &= rest - 1) {
            Hazard rule = rules[Long.numberOfTrailingZeros(rest)];
            safeFrom[Long.numberOfTrailingZeros(rest)] = now[rule.clock().ordinal()] + hazards.reach(rule);
        }
    }

    /** What makes up the shortfall on one clock; empty if there is none on any. */
    private List<Instruction> filler(int block, Track track, Instruction second, long candidates) {
        boolean isShort = false;
        for (long rest = candidates; rest != 0; rest &= rest - 1) {
            int rule = Long.numberOfTrailingZeros(rest);
            int clock = rules[rule].clock().ordinal();
            if (now[clock] >= safeFrom[rule]) continue;
            int shortfall = lookBack(rule, second, block, track, 0, null);
            missing[clock] = Math.max(missing[clock], shortfall);
            isShort |= shortfall > 0;
        }
        if (!isShort) return List.of();
        Clock clock = clocks.stream()
                .filter(each -> missing[each.ordinal()] > 0)
                .findFirst()
                .orElseThrow();
        List<Instruction> filler = clock.filler(missing[clock.ordinal()], second, kernel.target());
        Arrays.fill(missing, 0);
        return filler;
    }

    /**
     * The largest shortfall against an instruction of {@code track} or before it.
     *
     * @param visited the fewest ticks with which each block has been reached, made at the first edge
     */
    private int lookBack(
            int index,
            Instruction second,
            int block,
            Track track,
            int ticksSoFar,
            @Nullable Map<Integer, Integer> visited) {
        Hazard rule = rules[index];
        int reach = hazards.reach(rule);
        int ticks = ticksSoFar;
        int shortfall = 0;
        int depth = between.size();
        for (int at = track.code.size() - 1; at >= 0 && ticks < reach; at--) {
            Instruction first = track.code.get(at);
            if ((track.asFirst[at] >>> index & 1) != 0) {
                int lacking = rule.distance(first, second) - ticks;
                if (lacking > shortfall && rule.holdsAcross(first, List.copyOf(between), second)) shortfall = lacking;
            }
            ticks += rule.clock().ticks(first, generation);
            between.addFirst(first);
        }
        if (ticks < reach)
            shortfall = Math.max(
                    shortfall, lookBefore(index, second, block, ticks, visited == null ? new HashMap<>() : visited));
        while (between.size() > depth) between.removeFirst();
        return shortfall;
    }

    private int lookBefore(int rule, Instruction second, int block, int ticks, Map<Integer, Integer> visited) {
        // Past this, assume that the first instruction comes next.
        if (visited.size() > MOST_BLOCKS_BACK) return hazards.reach(rules[rule]) - ticks;
        int shortfall = 0;
        for (int previous : flow.acrossCalls().predecessors(block)) {
            if (visited.getOrDefault(previous, Integer.MAX_VALUE) <= ticks
                    || !flow.graph().isReachable(previous)) continue;
            visited.put(previous, ticks);
            shortfall = Math.max(shortfall, lookBack(rule, second, previous, tracks[previous], ticks, visited));
        }
        return shortfall;
    }
}
