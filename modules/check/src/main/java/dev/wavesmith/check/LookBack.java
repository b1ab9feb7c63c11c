package dev.wavesmith.check;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.hazards.Clock;
import dev.wavesmith.isa.hazards.Hazard;
import dev.wavesmith.isa.hazards.Hazards;
import dev.wavesmith.isa.program.Instruction;
import java.util.ArrayList;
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

    /** {@code found} ticks lie between the instruction at {@code first} and the second, where {@code needed} must. */
    record Shortfall(Hazard hazard, int first, int found, int needed, boolean isInDoubt) {
        int missing() {
            return needed - found;
        }
    }

    private record Visit(int node, int ticks, int unpadded) {}

    private final Paths paths;
    private final Instruction[] code;
    private final Generation generation;
    private final Hazards hazards;
    private final Clock clock;
    private final long binding;
    private final long[] asFirst;
    private final @Nullable Padding padding;
    /** For each distance, the rules that can ask for more. */
    private final long[] rulesBeyond = new long[Clock.ENDS];

    private final byte[] ticksOf;
    private final boolean[] isPadding;
    /** The ticks that the mends reported so far put before each instruction, so that one gap gives one finding. */
    private final byte[] mended;

    private final int[] trail = new int[HORIZON];
    private final Map<Visit, Integer> shortestTrails = new HashMap<>();
    private long registerFree;
    private int second;
    private long wanted;
    private int blocksEntered;
    private @Nullable Shortfall worst;

    /** @param advised rules that are never reported, but whose nops are not needless */
    LookBack(Paths paths, Clock clock, long binding, long advised, long[] asFirst, @Nullable Padding padding) {
        this.paths = paths;
        this.code = paths.code();
        this.generation = paths.kernel().target().generation();
        this.hazards = Hazards.of(paths.kernel().target(), paths.kernel().waveSize());
        this.clock = clock;
        this.binding = binding;
        this.asFirst = asFirst;
        this.padding = padding;
        for (long rest = binding | advised; rest != 0; rest &= rest - 1) {
            Hazard hazard = hazards.all().get(Long.numberOfTrailingZeros(rest));
            for (int distance = 0; distance < hazards.reach(hazard); distance++)
                rulesBeyond[distance] |= Long.lowestOneBit(rest);
            if (!hazard.isAboutRegisters()) registerFree |= Long.lowestOneBit(rest);
        }
        ticksOf = new byte[code.length];
        isPadding = new boolean[code.length];
        mended = new byte[code.length];
        for (int at = 0; at < code.length; at++) {
            ticksOf[at] = (byte) clock.ticks(code[at], generation);
            isPadding[at] = padding != null && Padding.isPadding(code[at]);
        }
    }

    /** The greatest shortfall before the instruction at {@code at}, which can come second in {@code rules}. */
    @Nullable
    Shortfall from(int node, int at, long rules) {
        wanted = rules & rulesBeyond[0];
        if (wanted == 0) return null;
        second = at;
        worst = null;
        blocksEntered = 0;
        shortestTrails.clear();
        search(node, at, 0, 0, 0);
        if (worst != null) mended[at] = (byte) Math.max(mended[at], clock.ticksOfFiller(worst.missing()));
        return worst;
    }

    /**
     * Goes back from just before {@code end}. {@code unpadded} counts the ticks that are not nops, and it bounds the
     * search, so that every nop that a hazard relies on is seen.
     */
    private void search(int node, int end, int length, int ticks, int unpadded) {
        long reads = paths.readMask(second);
        long writes = paths.writeMask(second);
        int start = paths.start(node);
        for (int at = end - 1; at >= start; at--) {
            long candidates = asFirst[at] & wanted & rulesBeyond[unpadded];
            if (candidates != 0) {
                boolean mayShare = ((paths.writeMask(at) & (reads | writes)) | (paths.readMask(at) & writes)) != 0;
                judge(at, mayShare ? candidates : candidates & registerFree, length, ticks, unpadded);
            }
            ticks += ticksOf[at] + mended[at];
            unpadded += (isPadding[at] ? 0 : ticksOf[at]) + mended[at];
            trail[length++] = at;
            if (unpadded >= Clock.ENDS || (wanted & rulesBeyond[unpadded]) == 0 || length == HORIZON) return;
        }
        for (int before : paths.graph().predecessors(node)) {
            if (isWorthEntering(new Visit(before, ticks, unpadded), length))
                search(before, paths.end(before), length, ticks, unpadded);
        }
    }

    private boolean isWorthEntering(Visit visit, int length) {
        if (++blocksEntered <= BLOCKS_BEFORE_PRUNING) return true;
        Integer shortest = shortestTrails.get(visit);
        if (shortest == null || length < shortest) {
            shortestTrails.put(visit, length);
            return true;
        }
        // What lies beyond was judged with another path's nops, so this path's must all stay.
        if (padding != null) padding.rely(trail, length, ticksOf, Integer.MAX_VALUE);
        return false;
    }

    private void judge(int first, long rules, int length, int ticks, int unpadded) {
        for (long rest = rules; rest != 0; rest &= rest - 1) {
            Hazard hazard = hazards.all().get(Long.numberOfTrailingZeros(rest));
            int needed = hazard.distance(code[first], code[second]);
            if (needed <= unpadded) continue;
            List<Instruction> between = between(length);
            if (!hazard.holdsAcross(code[first], between, code[second])) continue;
            if (padding != null) padding.rely(trail, length, ticksOf, needed - unpadded);
            boolean isWorst = needed - ticks > (worst == null ? 0 : worst.missing());
            if (isWorst && (binding & Long.lowestOneBit(rest)) != 0) {
                worst = new Shortfall(
                        hazard, first, ticks, needed, between.stream().anyMatch(Instruction::isOpaque));
            }
        }
    }

    private List<Instruction> between(int length) {
        List<Instruction> between = new ArrayList<>(length);
        for (int i = length - 1; i >= 0; i--) between.add(code[trail[i]]);
        return between;
    }
}
