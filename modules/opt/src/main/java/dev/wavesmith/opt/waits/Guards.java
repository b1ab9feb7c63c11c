package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Modifier;
import dev.wavesmith.isa.program.Operand.HardwareRegister;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.opt.pass.Instructions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Small facts about guard instructions and the modes that call for them. */
public final class Guards {
    /** The bits that turn on expert scheduling, and their value then. */
    public static final HardwareRegister SCHEDULING_MODE = new HardwareRegister(HardwareRegister.SCHED_MODE, 0, 2);

    public static final int EXPERT_MODE = 2;

    static final List<Counter> SCALAR_COUNTERS =
            List.of(Counter.SA_SDST, Counter.VA_SDST, Counter.VA_SSRC, Counter.VA_VCC);

    private Guards() {}

    public static boolean setsSchedulingMode(Instruction instruction) {
        if (!instruction.is(Kind.CONTROL)) return false;
        HardwareRegister bits = instruction.hardwareRegister();
        return bits != null && bits.overlaps(SCHEDULING_MODE.id(), SCHEDULING_MODE.offset(), SCHEDULING_MODE.size());
    }

    public static boolean setsSchedulingMode(Kernel kernel) {
        if (!kernel.target().generation().atLeast(Generation.GFX12)) return false;
        for (Instruction instruction : kernel.flow().code()) {
            if (setsSchedulingMode(instruction)) return true;
        }
        return false;
    }

    /** Whether the rules for the scalar fields of {@code s_wait_alu} apply to the kernel. */
    static boolean forwardsSgprsLate(Kernel kernel) {
        Generation generation = kernel.target().generation();
        return generation == Generation.GFX12 || (generation == Generation.GFX11 && kernel.waveSize() == 64);
    }

    /** Whether its decoded {@link Wait} says all that a wait instruction does, so that it can be written anew from that. */
    static boolean isUnderstood(Instruction instruction) {
        if (instruction.symbol() != null || instruction.is("s_wait_idle") || instruction.is("s_wait_event"))
            return false;
        for (Modifier field : instruction.modifiers()) {
            if (field.text() != null) return false;
        }
        return instruction.reads().length == 0;
    }

    /** Keeps the other fields as they are written, even those that wait for nothing. */
    private static @Nullable Instruction withoutFields(Instruction wait, Predicate<Counter> isDropped, Target target) {
        List<Modifier> fields = new ArrayList<>(wait.modifiers());
        for (Counter counter : Counter.ALL) {
            if (counter.isAlu() && isDropped.test(counter))
                fields.removeIf(field -> field.name().endsWith(counter.label(target.generation())));
        }
        return fields.isEmpty() ? null : wait.withModifiers(fields);
    }

    /** One instruction that does what {@code present} does and also {@code more}. One with a scalar field stays apart. */
    static @Nullable Instruction merged(Instruction present, Wait more, Target target) {
        Wait wait = WaitCodec.decode(present, target.generation());
        List<Instruction> both = WaitCodec.encode(wait.and(more), target);
        if (both.size() != 1
                || !isUnderstood(present)
                || SCALAR_COUNTERS.stream().anyMatch(wait::has)) return null;
        if (wait.and(more).equals(wait)) return present;
        Instruction merged = both.getFirst().replacing(present);
        if (!wait.isNone()) return merged;
        // A field that waits for nothing may still mean something to its author.
        if (!Instructions.isAluWait(present)
                || !Instructions.isAluWait(merged)
                || present.modifiers().isEmpty()) return null;
        List<Modifier> fields = new ArrayList<>(merged.modifiers());
        for (Modifier field : present.modifiers()) {
            if (!merged.has(field.name())) fields.add(field);
        }
        return merged.withModifiers(fields);
    }

    /** The instruction with some counters left out: itself if it has none of them, and null if nothing is left. */
    public static @Nullable Instruction without(Instruction instruction, Predicate<Counter> isDropped, Target target) {
        if (!isUnderstood(instruction)) return instruction;
        if (Instructions.isAluWait(instruction) && !instruction.modifiers().isEmpty())
            return withoutFields(instruction, isDropped, target);
        Wait wait = WaitCodec.decode(instruction, target.generation());
        Wait rest = wait;
        for (Counter counter : wait.counters()) {
            if (isDropped.test(counter)) rest = rest.with(counter, Wait.NO_LIMIT);
        }
        if (rest.isNone()) return null;
        return rest.equals(wait)
                ? instruction
                : WaitCodec.encode(rest, target).getFirst().replacing(instruction);
    }
}
