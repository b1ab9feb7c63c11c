package dev.wavesmith.isa.hazards;

import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The hazard rules of one target and wave size. Sets of rules are bit masks over {@link #all}, so that most pairs of
 * instructions are cleared by one AND. Thread-safe.
 */
public final class Hazards {
    private static final int MOST_PASSES = 16;
    private static final Group[] GROUPS = Group.values();
    private static final Map<String, Hazards> KNOWN = new ConcurrentHashMap<>();

    private final List<Hazard> all;
    private final boolean isComplete;
    private final long[] rulesAsFirst = new long[GROUPS.length];
    private final long[] rulesAsSecond = new long[GROUPS.length];
    private final List<Group> named = new ArrayList<>();
    private final Map<Opcode, Long> groupsOfOpcode = new ConcurrentHashMap<>();
    private long dependOnOperands;
    private long registerFree;
    private final Sharing readAfterWrite;
    private final Sharing writeAfterWrite;
    private final Sharing writeAfterRead;

    /** The rules that one way of sharing a register can meet, for vector and for scalar registers. */
    private record Sharing(long vectorRules, long scalarRules) {
        long rules(int[] earlier, int[] later) {
            long rules = 0;
            for (int access : earlier) {
                if (Access.overlap(later, access))
                    rules |= Registers.isVector(Access.first(access)) ? vectorRules : scalarRules;
            }
            return rules;
        }
    }

    private Hazards(Target target, int waveSize) {
        all = HazardTable.rows(target, waveSize);
        isComplete = HazardTable.isComplete(target);
        for (int rule = 0; rule < all.size(); rule++) {
            rulesAsFirst[all.get(rule).firstGroup().ordinal()] |= 1L << rule;
            rulesAsSecond[all.get(rule).secondGroup().ordinal()] |= 1L << rule;
            if (!all.get(rule).isAboutRegisters()) registerFree |= 1L << rule;
        }
        readAfterWrite = sharing(true, false);
        writeAfterWrite = sharing(true, true);
        writeAfterRead = sharing(false, true);
        for (Group group : GROUPS) {
            if ((rulesAsFirst[group.ordinal()] | rulesAsSecond[group.ordinal()]) != 0) named.add(group);
            if (group.dependsOnOperands()) dependOnOperands |= 1L << group.ordinal();
        }
    }

    public static Hazards of(Target target, int waveSize) {
        return KNOWN.computeIfAbsent(target + "/" + waveSize, _ -> new Hazards(target, waveSize));
    }

    /** The names of the rules of all targets. */
    public static Set<String> names() {
        return HazardTable.names();
    }

    /** At most 64. */
    public List<Hazard> all() {
        return all;
    }

    /** False for the targets that have hazards which the table lacks. */
    public boolean isComplete() {
        return isComplete;
    }

    /** The greatest distance that a rule can ask for. */
    public int reach(Hazard hazard) {
        return hazard.distance(MOST_PASSES);
    }

    /** The groups that an instruction is in, as input for {@link #asFirst} and {@link #asSecond}; none if opaque. */
    public long groups(Instruction instruction) {
        if (instruction.isOpaque()) return 0;
        Long admitting = groupsOfOpcode.get(instruction.opcode());
        long groups =
                admitting != null ? admitting : groupsOfOpcode.computeIfAbsent(instruction.opcode(), this::admitting);
        for (long rest = groups & dependOnOperands; rest != 0; rest &= rest - 1) {
            if (!GROUPS[Long.numberOfTrailingZeros(rest)].contains(instruction)) groups &= ~Long.lowestOneBit(rest);
        }
        return groups;
    }

    /** The rules in which an instruction of these groups can come first. */
    public long asFirst(long groups) {
        return union(rulesAsFirst, groups);
    }

    /** The rules in which it can come second. */
    public long asSecond(long groups) {
        return union(rulesAsSecond, groups);
    }

    /** The rules that hold whatever registers the two instructions use. */
    public long registerFree() {
        return registerFree;
    }

    /** The rules that the registers which two instructions share may meet; a quick test ahead of {@link Hazard#distance}. */
    public long byRegisters(Instruction earlier, Instruction later) {
        return readAfterWrite.rules(earlier.writes(), later.reads())
                | writeAfterWrite.rules(earlier.writes(), later.writes())
                | writeAfterRead.rules(earlier.reads(), later.writes());
    }

    private Sharing sharing(boolean firstWrites, boolean secondWrites) {
        long vector = 0;
        long scalar = 0;
        for (int rule = 0; rule < all.size(); rule++) {
            if (all.get(rule).admits(firstWrites, secondWrites, true)) vector |= 1L << rule;
            if (all.get(rule).admits(firstWrites, secondWrites, false)) scalar |= 1L << rule;
        }
        return new Sharing(vector, scalar);
    }

    private long admitting(Opcode opcode) {
        long groups = 0;
        for (Group group : named) {
            if (group.admits(opcode)) groups |= 1L << group.ordinal();
        }
        return groups;
    }

    private static long union(long[] rulesByGroup, long groups) {
        long rules = 0;
        for (long rest = groups; rest != 0; rest &= rest - 1) rules |= rulesByGroup[Long.numberOfTrailingZeros(rest)];
        return rules;
    }
}
