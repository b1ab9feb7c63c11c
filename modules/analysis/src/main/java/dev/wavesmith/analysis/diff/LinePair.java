package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.hotspots.Grouping;
import dev.wavesmith.analysis.replay.Executed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source line in both runs, as {@code file:line}. It is empty on the side that lacks it. */
public record LinePair(String before, String after, Change change) {
    /** An edit moves lines, so a line's partner is the one to which most of its instructions went, by their cycles. */
    static List<LinePair> of(List<InstructionPair> instructions) {
        Map<List<String>, Double> votes = new LinkedHashMap<>();
        Map<String, Double> before = new LinkedHashMap<>();
        Map<String, Double> after = new LinkedHashMap<>();
        for (InstructionPair pair : instructions) {
            String was = line(pair.before());
            String is = line(pair.after());
            if (!was.isEmpty()) before.merge(was, pair.change().before(), Double::sum);
            if (!is.isEmpty()) after.merge(is, pair.change().after(), Double::sum);
            if (!was.isEmpty() && !is.isEmpty())
                votes.merge(
                        List.of(was, is),
                        Math.min(pair.change().before(), pair.change().after()),
                        Double::sum);
        }
        List<List<String>> candidates = new ArrayList<>(votes.keySet());
        candidates.sort((one, other) -> Double.compare(votes.getOrDefault(other, 0.0), votes.getOrDefault(one, 0.0)));
        for (String line : after.keySet()) candidates.add(List.of(line, line));

        Map<String, LinePair> paired = new HashMap<>();
        for (List<String> candidate : candidates) {
            String was = candidate.getFirst();
            String is = candidate.getLast();
            if (!before.containsKey(was) || paired.containsKey(is)) continue;
            paired.put(is, new LinePair(was, is, new Change(before.remove(was), after.getOrDefault(is, 0.0))));
        }
        List<LinePair> lines = new ArrayList<>();
        after.forEach((line, cycles) ->
                lines.add(paired.getOrDefault(line, new LinePair("", line, new Change(0, cycles)))));
        before.forEach((line, cycles) -> lines.add(new LinePair(line, "", new Change(cycles, 0))));
        return lines;
    }

    private static String line(@Nullable Executed instruction) {
        if (instruction == null || instruction.inlineStack().isEmpty()) return "";
        return Grouping.source(instruction.inlineStack().subList(0, 1));
    }
}
