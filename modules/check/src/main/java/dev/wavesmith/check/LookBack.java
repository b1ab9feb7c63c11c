package dev.wavesmith.check;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.Instruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Searches backwards from an instruction, along all paths, for the first half of the hazards on one clock. */
final class LookBack {
    /** No pipeline is this many instructions deep, whichever of them its clock counts. */
    private static final int HORIZON = 128;
    /** A search takes each path apart until it has entered this many blocks; then it skips what it has seen. */
    private static final int BLOCKS_BEFORE_PRUNING = 32;

    /** {@code found} ticks lie between the instruction at {@code first} and that at {@code second}, where {@code needed} must. */
    record Shortfall(Hazard hazard, int first, int second, int found, int needed, boolean isInDoubt) {
        int missing() {
            return needed - found;
        }
    }

    private record Visit(int node, int ticks, int unpadded) {}

    private final Paths paths;
    private final Instruction[] code;
    private final Hazards hazards;
    private final Clock clock;
    private final long binding;
    private final long[] asFirst;
    private final @Nullable Padding padding;
    /** For each distance within reach, the rules that can ask for more. */
    private final long[] rulesBeyond;

    private final long[] openAtStart;
    /** Each instruction's ticks, with those of the mends reported so far, so that one gap gives one finding. */
    private final byte[] ticksOf;
    /** The part of those that comes from a nop whose need is in question. */
    private final byte[] paddingOf;

    private final int[] trail = new int[HORIZON];
    private final Map<Visit, Integer> shortestTrails = new HashMap<>();
    private int second;
    private long wanted;
    private int blocksEntered;
    private @Nullable Shortfall worst;

    /** @param advised rules that are never reported, but whose nops are not needless */
    LookBack(
            Paths paths,
            Hazards hazards,
            Clock clock,
            long binding,
            long advised,
            long[] asFirst,
            @Nullable Padding padding) {
        this.paths = paths;
        this.code = paths.code();
        this.hazards = hazards;
        this.clock = clock;
        this.binding = binding;
        this.asFirst = asFirst;
        this.padding = padding;
        this.rulesBeyond = rulesBeyond(hazards, binding | advised);
        Generation generation = paths.kernel().target().generation();
        ticksOf = new byte[code.length];
        paddingOf = new byte[code.length];
        byte[] unpadded = new byte[code.length];
        for (int at = 0; at < code.length; at++) {
            ticksOf[at] = (byte) clock.ticks(code[at], generation);
            if (padding != null && padding.isAt(at)) paddingOf[at] = ticksOf[at];
            else unpadded[at] = ticksOf[at];
        }
        openAtStart = OpenRules.atStarts(paths, asFirst, unpadded, rulesBeyond);
    }

    private static long[] rulesBeyond(Hazards hazards, long rules) {
        long[] beyond = {};
        for (long rest = rules; rest != 0; rest &= rest - 1) {
            int reach = hazards.reach(hazards.all().get(Long.numberOfTrailingZeros(rest)));
            if (reach > beyond.length) beyond = Arrays.copyOf(beyond, reach);
            for (int distance = 0; distance < reach; distance++) beyond[distance] |= Long.lowestOneBit(rest);
        }
        return beyond;
    }

    /** Adds the greatest shortfall before each instruction of a node, given the rules in which each can come second. */
    void searchFrom(int node, long[] asSecond, List<Shortfall> found) {
        // Two stretches, each as long as any rule reaches, hold all the instructions that can come first.
        long older = openAtStart[node];
        long recent = 0;
        int stretch = 0;
        for (int at = paths.start(node), end = paths.end(node); at < end; at++) {
            wanted = asSecond[at] & rulesBeyond[0] & (older | recent);
            if (wanted != 0) searchFrom(node, at, found);
            stretch += ticksOf[at] - paddingOf[at];
            if (stretch >= rulesBeyond.length) {
                older = recent;
                recent = 0;
                stretch = 0;
            }
            recent |= asFirst[at];
        }
    }

    private void searchFrom(int node, int at, List<Shortfall> found) {
        second = at;
        worst = null;
        blocksEntered = 0;
        search(node, at, 0, 0, 0);
        if (blocksEntered > BLOCKS_BEFORE_PRUNING) shortestTrails.clear();
        Shortfall shortfall = worst;
        if (shortfall == null) return;
        found.add(shortfall);
        ticksOf[at] = (byte) Math.min(ticksOf[at] + clock.ticksOfFiller(shortfall.missing()), Clock.ENDS);
    }

    /**
     * Goes back from just before {@code end}. {@code unpadded} counts the ticks that are not nops, and it bounds the
     * search, so that every nop that a hazard relies on is seen.
     */
    private void search(int node, int end, int length, int ticks, int unpadded) {
        long writes = paths.writeMask(second);
        long touched = paths.readMask(second) | writes;
        long live = wanted & rulesBeyond[unpadded];
        int start = paths.start(node);
        for (int at = end - 1; at >= start; at--) {
            long candidates = asFirst[at] & live;
            if (candidates != 0) {
                boolean mayShare = ((paths.writeMask(at) & touched) | (paths.readMask(at) & writes)) != 0;
                candidates &= hazards.registerFree() | (mayShare ? hazards.byRegisters(code[at], code[second]) : 0);
                if (candidates != 0) judge(at, candidates, length, ticks, unpadded);
            }
            ticks += ticksOf[at];
            unpadded += ticksOf[at] - paddingOf[at];
            trail[length++] = at;
            live = unpadded < rulesBeyond.length ? wanted & rulesBeyond[unpadded] : 0;
            if (live == 0 || length == HORIZON) return;
        }
        if ((live & openAtStart[node]) == 0) return;
        for (int before : paths.graph().predecessors(node)) {
            if (++blocksEntered <= BLOCKS_BEFORE_PRUNING || isNews(new Visit(before, ticks, unpadded), length)) {
                search(before, paths.end(before), length, ticks, unpadded);
            }
        }
    }

    private boolean isNews(Visit visit, int length) {
        Integer shortest = shortestTrails.get(visit);
        if (shortest == null || length < shortest) {
            shortestTrails.put(visit, length);
            return true;
        }
        // What lies beyond was judged with another path's nops, so this path's must all stay.
        if (padding != null) padding.rely(trail, length, paddingOf, Integer.MAX_VALUE);
        return false;
    }

    private void judge(int first, long rules, int length, int ticks, int unpadded) {
        for (long rest = rules; rest != 0; rest &= rest - 1) {
            Hazard hazard = hazards.all().get(Long.numberOfTrailingZeros(rest));
            int needed = hazard.distance(code[first], code[second]);
            if (needed <= unpadded) continue;
            List<Instruction> between = between(length);
            if (!hazard.holdsAcross(code[first], between, code[second])) continue;
            if (padding != null) padding.rely(trail, length, paddingOf, needed - unpadded);
            boolean isWorst = needed - ticks > (worst == null ? 0 : worst.missing());
            if (isWorst && (binding & Long.lowestOneBit(rest)) != 0) {
                worst = new Shortfall(
                        hazard, first, second, ticks, needed, between.stream().anyMatch(Instruction::isOpaque));
            }
        }
    }

    private List<Instruction> between(int length) {
        List<Instruction> between = new ArrayList<>(length);
        for (int i = length - 1; i >= 0; i--) between.add(code[trail[i]]);
        return between;
    }
}
