package dev.wavesmith.opt.cleanup;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.program.Access;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.waits.Guards;
import dev.wavesmith.opt.waits.OrderingWaits;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** The passes that take guards out, each only as far as an inserting pass can put them back. */
public final class Removals {
    /** What {@link #counterWaits} is to take out beyond, or leave of, the usual. */
    public record Counters(boolean removesX, boolean keepsTensor) {}

    private Removals() {}

    /** The {@link OrderingWaits} stay. */
    public static Kernel counterWaits(Kernel kernel, Context context, Counters counters) {
        for (Instruction instruction : kernel.flow().code()) {
            if (!instruction.isOpaque() || !context.scope().allows(instruction)) continue;
            context.warn(
                    "StinkyRemoveWaitCntPass",
                    kernel.name() + " has an instruction kept as text; keeping its wait counters");
            return kernel;
        }
        OrderingWaits ordering = OrderingWaits.of(kernel);
        return Rewrite.map(kernel, context.scope(), instruction -> {
            if (!instruction.is(Kind.WAIT) || Instructions.isAluWait(instruction)) return instruction;

            Predicate<Counter> isDropped = counter -> !ordering.mayOrderMemory(instruction, counter)
                    && (counter != Counter.X || counters.removesX())
                    && (counter != Counter.TENSOR || !counters.keepsTensor());
            return Guards.without(instruction, isDropped, kernel.target());
        });
    }

    public static Kernel nops(Kernel kernel, Context context) {
        return Rewrite.removeIf(kernel, context.scope(), Instructions::isNop);
    }

    /**
     * Leaves expert mode, and drops the two fields that it needs. The scalar fields guard hazards of every mode, so one
     * goes only if the whole kernel is in view and has nothing that it could wait for.
     */
    public static Kernel aluWaits(Kernel kernel, Context context) {
        List<Instruction> setters = Arrays.stream(kernel.flow().code())
                .filter(each -> Guards.setsSchedulingMode(each)
                        && each.mnemonic().toLowerCase(Locale.ROOT).startsWith("s_setreg"))
                .toList();
        // If code out of scope turns the mode on, what turns it off again must stay.
        boolean leavesMode = setters.stream().allMatch(context.scope()::allows);
        if (leavesMode
                && !setters.stream().map(Instruction::hardwareRegister).allMatch(Guards.SCHEDULING_MODE::equals)) {
            context.warn(
                    "RemoveWaitAluPass",
                    kernel.name() + " sets other bits with its scheduling mode; keeping its waits");
            return kernel;
        }
        Set<Counter> dropped = EnumSet.of(Counter.VA_VDST, Counter.VM_VSRC);
        if (kernel.isEntry() && context.scope().holdsEntry(kernel)) dropped.addAll(idleScalarCounters(kernel));
        return Rewrite.map(kernel, context.scope(), instruction -> {
            if (Instructions.isAluWait(instruction))
                return Guards.without(instruction, dropped::contains, kernel.target());
            return leavesMode && setters.contains(instruction) ? null : instruction;
        });
    }

    private static Set<Counter> idleScalarCounters(Kernel kernel) {
        Set<Counter> idle = EnumSet.of(Counter.SA_SDST, Counter.VA_SDST, Counter.VA_SSRC, Counter.VA_VCC);
        for (Instruction instruction : kernel.flow().code()) {
            if (instruction.isOpaque() || instruction.is(Kind.CALL)) return Set.of();
            boolean isVector = Instructions.isVectorAlu(instruction);
            if (hasScalar(instruction.writes()))
                idle.removeAll(isVector ? List.of(Counter.VA_SDST, Counter.VA_VCC) : List.of(Counter.SA_SDST));
            if (isVector && hasScalar(instruction.reads())) idle.remove(Counter.VA_SSRC);
        }
        return idle;
    }

    private static boolean hasScalar(int[] accesses) {
        return Arrays.stream(accesses)
                .map(Access::first)
                .anyMatch(first -> !Registers.isVector(first) && first < Registers.SCC);
    }

    /** Deletes all instructions with these mnemonics, to see what they cost. */
    public static Kernel instructions(Kernel kernel, Context context, List<String> mnemonics) {
        Set<String> names = new HashSet<>();
        for (String mnemonic : mnemonics) {
            Opcode opcode = Opcodes.of(kernel.target()).find(mnemonic);
            names.add(opcode == null ? mnemonic : opcode.mnemonic());
        }
        Set<String> found = new HashSet<>();
        Kernel result = Rewrite.removeIf(kernel, context.scope(), instruction -> {
            String name = instruction.isOpaque()
                    ? instruction.mnemonic()
                    : instruction.opcode().mnemonic();
            if (names.contains(name)) found.add(name);
            return names.contains(name);
        });
        for (String mnemonic : mnemonics) {
            if (!found.contains(mnemonic) && Opcodes.of(kernel.target()).find(mnemonic) == null) {
                context.warn("RemoveInstructionPass", kernel.target() + " has no instruction '" + mnemonic + "'");
            }
        }
        return result;
    }
}
