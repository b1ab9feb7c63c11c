package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.flow.Step;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.analysis.replay.Region;
import dev.wavesmith.analysis.replay.Residency;
import dev.wavesmith.isa.program.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Two runs of one kernel. Its regions, its causes and its instructions each sum to its {@link #change}. */
public final class KernelDiff {
    public enum Verdict {
        FASTER,
        NO_CHANGE,
        SLOWER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final KernelRun before;
    private final KernelRun after;
    private final double occupancyScale;
    private final List<RegionPair> regions;
    private final Map<Region, Double> scales = new HashMap<>();
    private final List<InstructionPair> instructions = new ArrayList<>();
    private final Spread spread;

    public KernelDiff(KernelRun before, KernelRun after, Scaling scaling) {
        this.before = before;
        this.after = after;
        this.spread = Spread.of(before, after);
        this.occupancyScale = scaling == Scaling.WORK ? occupancyScale(before.residency(), after.residency()) : 1;
        this.regions = RegionPairs.of(before, after, scaling, occupancyScale);
        for (RegionPair pair : regions) scales.put(pair.after(), pair.scale());
        pairInstructions();
    }

    public KernelRun before() {
        return before;
    }

    public KernelRun after() {
        return after;
    }

    public Change change() {
        return regions.stream().map(RegionPair::change).reduce(Change.NONE, Change::plus);
    }

    /** The change as a share of the cycles before: 0.05 is 5% slower. */
    public double share() {
        return change().cycles() / Math.max(change().before(), 1);
    }

    public Spread spread() {
        return spread;
    }

    public Verdict verdict() {
        return Math.abs(share()) <= spread.limit() ? Verdict.NO_CHANGE : share() > 0 ? Verdict.SLOWER : Verdict.FASTER;
    }

    /** What the cycles after were multiplied by because another number of waves fits on a SIMD; 1 if it does not. */
    public double occupancyScale() {
        return occupancyScale;
    }

    /** In the order after, then those that are gone. */
    public List<RegionPair> regions() {
        return regions;
    }

    public Change change(Cause cause) {
        double is = 0;
        for (Region region : after.regions())
            is += weightAfter(region) * region.cycles().total(cause);
        return new Change((double) before.cycles().total(cause) / before.waves().count(), is);
    }

    /** In the order after. One that is gone follows the partner of the instruction that was before it. */
    public List<InstructionPair> instructions() {
        return instructions;
    }

    /** Empty without debug information. */
    public List<LinePair> lines() {
        return LinePair.of(instructions);
    }

    /** More waves on a SIMD make each of them slower, so then the SIMD's time for a wave is what counts. */
    private static double occupancyScale(Residency before, Residency after) {
        Residency.Limit was = before.limit();
        Residency.Limit is = after.limit();
        boolean changed = was != null
                && is != null
                && was.occupancy().wavesPerSimd() != is.occupancy().wavesPerSimd()
                && before.launches().mostPerSimd() != after.launches().mostPerSimd()
                && (before.launches().laterWaves() > 0 || after.launches().laterWaves() > 0);
        return changed ? before.mean() / after.mean() : 1;
    }

    private double weightAfter(Region region) {
        return scales.getOrDefault(region, 1.0) / after.waves().count();
    }

    /** First within paired regions, then among what is left, which may have moved out of a loop or into one. */
    private void pairInstructions() {
        Map<Executed, Executed> partners = new HashMap<>();
        for (RegionPair pair : regions) {
            if (pair.before() != null && pair.after() != null)
                pair(pair.before().own(), pair.after().own(), partners);
        }
        Set<Executed> kept = new HashSet<>(partners.values());
        pair(
                before.instructions().stream()
                        .filter(each -> !kept.contains(each))
                        .toList(),
                after.instructions().stream()
                        .filter(each -> !partners.containsKey(each))
                        .toList(),
                partners);
        kept.addAll(partners.values());

        Map<@Nullable Executed, List<Executed>> goneAfter = new HashMap<>();
        Executed anchor = null;
        for (Executed old : before.instructions()) {
            if (kept.contains(old)) anchor = old;
            else goneAfter.computeIfAbsent(anchor, _ -> new ArrayList<>()).add(old);
        }
        Charges was = new Charges(before, _ -> 1.0 / before.waves().count());
        Charges is = new Charges(after, this::weightAfter);
        for (Executed gone : goneAfter.getOrDefault(null, List.of()))
            instructions.add(new InstructionPair(gone, null, was, is));
        for (Executed each : after.instructions()) {
            Executed old = partners.get(each);
            instructions.add(new InstructionPair(old, each, was, is));
            if (old == null) continue;
            for (Executed gone : goneAfter.getOrDefault(old, List.of()))
                instructions.add(new InstructionPair(gone, null, was, is));
        }
    }

    private static void pair(List<Executed> old, List<Executed> changed, Map<Executed, Executed> partners) {
        int[] indices = Pairing.pair(code(old), code(changed));
        for (int i = 0; i < indices.length; i++) {
            if (indices[i] != Pairing.NONE) partners.put(changed.get(i), old.get(indices[i]));
        }
    }

    /** Records without an address pair by their category, which is their text. */
    private static List<Instruction> code(List<Executed> executed) {
        List<Instruction> code = new ArrayList<>();
        for (Executed each : executed) {
            Step step = each.step();
            code.add(step == null ? Instruction.opaque(each.text(), "", null) : step.instruction());
        }
        return code;
    }
}
