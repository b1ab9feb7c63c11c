package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.explain.Words;
import dev.wavesmith.analysis.replay.Cause;
import dev.wavesmith.analysis.replay.Executed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Instructions of one opcode, source and region, which a report shows as one row. Cycles often move among such
 * neighbours from run to run, and only their sum says something.
 *
 * @param members the one that changed most first
 */
public record Place(List<InstructionPair> members, Change change) {
    /** A member with this part of the change is named alone. */
    private static final double DOMINANT = 0.8;

    public static List<Place> of(List<InstructionPair> instructions) {
        Map<String, List<InstructionPair>> alike = new LinkedHashMap<>();
        for (InstructionPair pair : instructions) {
            Executed instruction = pair.instruction();
            String key = instruction.region().name() + " " + Words.likeness(instruction);
            alike.computeIfAbsent(key, _ -> new ArrayList<>()).add(pair);
        }
        List<Place> places = new ArrayList<>();
        for (List<InstructionPair> members : alike.values()) {
            Change sum = members.stream().map(InstructionPair::change).reduce(Change.NONE, Change::plus);
            members.sort(Comparator.comparingDouble(
                    pair -> -Math.signum(sum.cycles()) * pair.change().cycles()));
            places.add(new Place(members, sum));
        }
        return places;
    }

    /** The cause that accounts for most of the change. */
    public Cause cause() {
        return InstructionPair.mainCause(members, change);
    }

    /** Such as {@code loop 1: global_load_dword at 0x1748 (a.hip:9), was at 0x1710}. */
    public String name() {
        InstructionPair first = members.getFirst();
        double share = first.change().cycles() / change.cycles();
        List<InstructionPair> named = share >= DOMINANT && share <= 1 / DOMINANT ? List.of(first) : members;
        List<Executed> before = named.stream()
                .map(InstructionPair::before)
                .filter(Objects::nonNull)
                .toList();
        List<Executed> after = named.stream()
                .map(InstructionPair::after)
                .filter(Objects::nonNull)
                .toList();
        String name = first.instruction().region().name() + ": " + Words.several(after.isEmpty() ? before : after);
        if (before.isEmpty() || after.isEmpty()) return name + (after.isEmpty() ? ", gone" : ", new");
        if (before.size() != after.size()) return name + ", were " + before.size();
        String was = Words.span(before);
        return was.equals(Words.span(after)) ? name : name + ", was at " + was;
    }
}
