package dev.wavesmith.analysis.replay;

import dev.wavesmith.analysis.flow.CodeLoop;
import dev.wavesmith.analysis.flow.Routine;
import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.analysis.replay.Region.Role;
import dev.wavesmith.capture.KernelFilter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a kernel's instructions into regions. A loop that no wave went round counts as part of what surrounds it. */
final class RegionFinder {
    private final Map<CodeLoop, LoopTally> tallies;
    private final Map<Object, Region> regions = new HashMap<>();
    private final Map<String, Integer> loopsIn = new HashMap<>();
    private BitSet afterLoop = new BitSet();
    private BitSet beforeLoop = new BitSet();
    private int firstInLoop = -1;

    private RegionFinder(Map<CodeLoop, LoopTally> tallies) {
        this.tallies = tallies;
    }

    /** The instructions are in the order of their addresses, the kernel's own first. */
    static List<Region> of(List<Executed> instructions, Map<CodeLoop, LoopTally> tallies) {
        RegionFinder regions = new RegionFinder(tallies);
        regions.relateToLoops(instructions);
        Set<Region> inOrder = new LinkedHashSet<>();
        for (Executed instruction : instructions) {
            Region region = regions.regionOf(instruction.step());
            instruction.region = region;
            region.own.add(instruction);
            addOutsideIn(region, instruction, inOrder);
        }
        return new ArrayList<>(inOrder);
    }

    private static void addOutsideIn(@Nullable Region region, Executed instruction, Set<Region> inOrder) {
        if (region == null) return;
        addOutsideIn(region.parent(), instruction, inOrder);
        region.all.add(instruction);
        inOrder.add(region);
    }

    private void relateToLoops(List<Executed> instructions) {
        Step first = instructions.getFirst().step();
        if (first == null || !first.routine().isEntry()) return;
        Routine routine = first.routine();
        BitSet ran = new BitSet();
        BitSet inLoop = new BitSet();
        for (Executed instruction : instructions) {
            Step step = instruction.step();
            if (step == null || !step.routine().equals(routine)) continue;
            ran.set(step.index());
            if (iterated(step.loop()) != null) inLoop.set(step.index());
        }
        // Hints and some waits leave no record.
        for (Step step : routine.steps()) {
            if (step.cost().busy() == 0 && !step.kind().transfersControl()) ran.set(step.index());
        }
        afterLoop = routine.after(inLoop, ran);
        beforeLoop = routine.leadingTo(inLoop, ran);
        firstInLoop = inLoop.nextSetBit(0);
    }

    private Region regionOf(@Nullable Step step) {
        if (step == null) return plain(Role.NO_ADDRESS, "no address", Role.NO_ADDRESS);
        LoopTally loop = iterated(step.loop());
        if (loop != null) return regionOf(loop);
        Routine routine = step.routine();
        if (!routine.isEntry()) return plain(routine, KernelFilter.shortName(routine.name()), Role.FUNCTION);
        if (firstInLoop < 0) return plain(Role.BODY, "body", Role.BODY);
        boolean before = beforeLoop.get(step.index());
        boolean after = afterLoop.get(step.index());
        if (before && after) return plain(Role.BETWEEN, "between loops", Role.BETWEEN);
        boolean isPrologue = before || (!after && step.index() < firstInLoop);
        return isPrologue
                ? plain(Role.PROLOGUE, "prologue", Role.PROLOGUE)
                : plain(Role.EPILOGUE, "epilogue", Role.EPILOGUE);
    }

    private Region plain(Object key, String name, Role role) {
        return regions.computeIfAbsent(key, _ -> new Region(name, role, null, null));
    }

    private Region regionOf(LoopTally tally) {
        Region region = regions.get(tally);
        if (region != null) return region;
        LoopTally outer = iterated(tally.loop.parent());
        Region parent = outer == null ? null : regionOf(outer);
        String prefix = parent == null ? "loop " : parent.name() + ".";
        Region.Loop loop = new Region.Loop(tally.loop, tally.trips, tally.iterations, tally.presence);
        region = new Region(prefix + loopsIn.merge(prefix, 1, Integer::sum), Role.LOOP, parent, loop);
        regions.put(tally, region);
        return region;
    }

    /** The innermost loop, from this one outwards, that some wave went round. */
    private @Nullable LoopTally iterated(@Nullable CodeLoop loop) {
        LoopTally tally = loop == null ? null : tallies.get(loop);
        while (tally != null && tally.iterations.count() == 0) tally = tally.parent;
        return tally;
    }
}
