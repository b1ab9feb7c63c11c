package dev.wavesmith.check.equivalence;

import dev.wavesmith.check.equivalence.Behaviour.Role;
import dev.wavesmith.check.equivalence.BlockRun.Step;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Half;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows a difference between two blocks back to the instruction where it starts, and puts that in words. */
final class Explanation {
    record Cause(@Nullable Instruction at, String message) {}

    private static final int NONE = -1;

    private final List<Step> before;
    private final List<Step> after;
    private final Set<Long> computedBefore;

    Explanation(List<Step> before, List<Step> after) {
        this.before = before;
        this.after = after;
        this.computedBefore = before.stream().map(Step::hash).collect(Collectors.toSet());
    }

    /** For blocks whose stores, fences or branch differ. */
    Cause ofEffects() {
        int extra = firstSurplus(after, before);
        if (extra != NONE && !computedBefore.contains(after.get(extra).hash())) return trace(extra);
        if (extra != NONE) return added(after.get(extra));
        Instruction lost = before.get(firstSurplus(before, after)).instruction();
        return new Cause(lost, quote(lost) + " is missing from the rewrite");
    }

    /** For blocks that leave different values in a live register. */
    Cause ofRegister(int register) {
        int access = Access.of(register, 1, Half.WHOLE, 0);
        int writer = writerBefore(after, after.size(), access);
        if (writer != NONE && !computedBefore.contains(after.get(writer).hash())) return trace(writer);
        int oldWriter = writerBefore(before, before.size(), access);
        Instruction at = writer != NONE
                ? after.get(writer).instruction()
                : before.get(oldWriter).instruction();
        return new Cause(at, Registers.name(register) + " is used after this block, and " + sources(writer, oldWriter));
    }

    /** Goes back along the inputs of a step whose result is new, to the first such step. */
    private Cause trace(int start) {
        int index = start;
        for (int source = newSource(index); source != NONE; source = newSource(index)) index = source;
        Step step = after.get(index);
        int original = counterpart(step);
        if (original == NONE) return added(step);
        Instruction instruction = step.instruction();
        for (int i = 0; i < step.inputs().length; i++) {
            if (step.inputs()[i] == before.get(original).inputs()[i]) continue;
            int read = instruction.reads()[i];
            return new Cause(
                    instruction,
                    quote(instruction) + " reads " + Access.name(read) + ", which " + sources(read, index, original));
        }
        if (step.history() == before.get(original).history()) {
            return new Cause(instruction, quote(instruction) + " no longer gives the same address");
        }
        return new Cause(instruction, quote(instruction) + reordering(index, original));
    }

    private int newSource(int index) {
        for (int read : after.get(index).instruction().reads()) {
            int writer = writerBefore(after, index, read);
            if (writer != NONE && !computedBefore.contains(after.get(writer).hash())) return writer;
        }
        return NONE;
    }

    /** The same instruction in the original, preferably one whose result the rewrite lacks. */
    private int counterpart(Step step) {
        Set<Long> computedAfter = after.stream().map(Step::hash).collect(Collectors.toSet());
        int found = NONE;
        for (int i = 0; i < before.size(); i++) {
            if (!Shape.same(before.get(i).instruction(), step.instruction())) continue;
            if (!computedAfter.contains(before.get(i).hash())) return i;
            found = i;
        }
        return found;
    }

    /** Names the writers of the first register of a read whose writers differ. */
    private String sources(int read, int index, int original) {
        for (int register = Access.first(read); register < Access.end(read); register++) {
            int part = Access.of(register, 1, Access.half(read), 0);
            int writer = writerBefore(after, index, part);
            int oldWriter = writerBefore(before, original, part);
            if (hashOf(after, writer) != hashOf(before, oldWriter)) return sources(writer, oldWriter);
        }
        return sources(NONE, NONE);
    }

    private String sources(int writer, int oldWriter) {
        if (hashOf(after, writer) == hashOf(before, oldWriter))
            return "differs in bits or lanes that its last write keeps";
        return "now comes from " + source(after, writer) + ", not from " + source(before, oldWriter);
    }

    /** Names a store or fence that a step now follows and did not, or the reverse. */
    private String reordering(int index, int original) {
        List<Step> nowEarlier = after.subList(0, index);
        List<Step> earlier = before.subList(0, original);
        int gained = firstSurplus(byText(nowEarlier), byText(earlier));
        int lost = firstSurplus(byText(earlier), byText(nowEarlier));
        if (lost != NONE) return " no longer follows " + source(before, lost) + ", which may affect the same memory";
        if (gained != NONE) return " now follows " + source(after, gained) + ", which may affect the same memory";
        return " has other memory tokens, or follows other memory operations";
    }

    private static List<Step> byText(List<Step> steps) {
        return steps.stream()
                .map(step -> new Step(
                        step.instruction(),
                        step.role(),
                        step.inputs(),
                        0,
                        Hash.of(0, step.instruction().toString())))
                .toList();
    }

    private static Cause added(Step step) {
        String what =
                step.role() == Role.TRANSFERS_CONTROL ? " ends the block in another way" : " is not in the original";
        return new Cause(step.instruction(), quote(step.instruction()) + what);
    }

    /** The first effect among {@code steps} that {@code others} have not, or not as often. */
    private static int firstSurplus(List<Step> steps, List<Step> others) {
        Map<Long, Integer> unmatched = new HashMap<>();
        for (Step other : others) unmatched.merge(other.hash(), 1, Integer::sum);
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i).isEffect() && unmatched.merge(steps.get(i).hash(), -1, Integer::sum) < 0) return i;
        }
        return NONE;
    }

    private static int writerBefore(List<Step> steps, int index, int access) {
        for (int i = index - 1; i >= 0; i--) {
            if (Access.overlap(steps.get(i).instruction().writes(), access)) return i;
        }
        return NONE;
    }

    private static long hashOf(List<Step> steps, int index) {
        return index == NONE ? 0 : steps.get(index).hash();
    }

    private static String source(List<Step> steps, int index) {
        if (index == NONE) return "before the block";
        Instruction instruction = steps.get(index).instruction();
        return quote(instruction) + " (" + instruction.location() + ")";
    }

    static String quote(Instruction instruction) {
        return "`" + instruction + "`";
    }
}
