package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.replay.Executed;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;

/** How alike two pieces of code are by their mix of opcodes, which neither reordering nor unrolling changes. */
final class Likeness {
    private final Map<String, Double> shares = new HashMap<>();
    private final int size;

    Likeness(Collection<Executed> code) {
        size = code.size();
        for (Executed each : code) shares.merge(each.mnemonic(), 1.0 / size, Double::sum);
    }

    /** From 0 to 1. Size counts for a little, to tell apart two loops of one mix. */
    double to(Likeness other) {
        double common = 0;
        for (Map.Entry<String, Double> share : shares.entrySet())
            common += Math.min(share.getValue(), other.shares.getOrDefault(share.getKey(), 0.0));
        return common * (0.9 + 0.1 * Math.min(size, other.size) / Math.max(1, Math.max(size, other.size)));
    }

    /** Pairs the most alike first, and equals in order. The result maps each partner in {@code after} to its own. */
    static <T> Map<T, T> pair(List<T> before, List<T> after, double least, ToDoubleBiFunction<T, T> likeness) {
        record Candidate(int before, int after, float score) {}
        List<Candidate> candidates = new ArrayList<>();
        for (int old = 0; old < before.size(); old++) {
            for (int changed = 0; changed < after.size(); changed++) {
                double score = likeness.applyAsDouble(before.get(old), after.get(changed));
                if (score >= least) candidates.add(new Candidate(old, changed, (float) score));
            }
        }
        candidates.sort(Comparator.comparingDouble(candidate -> -candidate.score));
        Map<T, T> partners = new HashMap<>();
        boolean[] taken = new boolean[before.size()];
        for (Candidate candidate : candidates) {
            if (taken[candidate.before] || partners.containsKey(after.get(candidate.after))) continue;
            taken[candidate.before] = true;
            partners.put(after.get(candidate.after), before.get(candidate.before));
        }
        return partners;
    }
}
