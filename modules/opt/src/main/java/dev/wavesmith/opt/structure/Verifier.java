package dev.wavesmith.opt.structure;

import dev.wavesmith.base.Texts;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.pass.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Holds each instruction's operands against its opcode: their number, class and width, and in IR their sides. */
public final class Verifier {
    private Verifier() {}

    /** It reports every fault, and fails no run. */
    public static Kernel verify(Kernel kernel, Context context) {
        for (Instruction instruction : kernel.flow().code()) {
            if (!context.scope().allows(instruction)) continue;
            for (String fault : faults(instruction, kernel.target())) {
                context.journal()
                        .say("[StinkyIRVerifier] " + instruction.location() + ": " + instruction.mnemonic() + ": "
                                + fault);
            }
        }
        return kernel;
    }

    private static List<String> faults(Instruction instruction, Target target) {
        if (instruction.isOpaque()) return List.of("it is not understood");
        List<String> faults = new ArrayList<>();
        if (Opcodes.of(target).find(instruction.mnemonic()) == null) faults.add(target + " has no such instruction");
        List<Slot> slots = instruction.form().slots();
        List<Operand> operands = withoutRepeats(instruction, faults);
        long required = slots.stream()
                .filter(slot -> slot.role() != Slot.Role.IMM && !slot.isLaneMask())
                .count();
        if (operands.size() > slots.size() || operands.size() < required) {
            faults.add("it has " + Texts.count(operands.size(), "operand") + ", expected " + slots.size());
        } else if (operands.size() == slots.size()) {
            for (int i = 0; i < slots.size(); i++)
                checkOperand(operands.get(i), slots.get(i), instruction, target, faults);
        }
        Instruction second = instruction.dual();
        if (second != null) faults.addAll(faults(second, target));
        return faults;
    }

    /** IR lists an operand that is read and written on both sides. */
    private static List<Operand> withoutRepeats(Instruction instruction, List<String> faults) {
        List<Operand> operands = new ArrayList<>(instruction.operands());
        List<Slot> slots = instruction.form().slots();
        int results = Math.min(instruction.annotations().ir().destinations(), slots.size());
        for (int i = 0; i < results; i++) {
            if (slots.get(i).use() != Slot.Use.READ_WRITE) continue;
            int repeat = operands.lastIndexOf(operands.get(i));
            if (repeat < results) faults.add(operands.get(i) + " is read and written, but is not among the sources");
            else if (operands.size() > slots.size()) operands.remove(repeat);
        }
        return operands;
    }

    private static void checkOperand(
            Operand operand, Slot slot, Instruction instruction, Target target, List<String> faults) {
        String role = slot.role().name().toLowerCase(Locale.ROOT);
        if (operand instanceof Constant
                && slot.role() != Slot.Role.IMM
                && !slot.accepts().contains(Slot.Accepts.CONSTANT)) {
            faults.add(role + " takes a register, not " + operand);
        }
        if (!(operand instanceof Register register)) return;
        int first = register.first();
        Slot.Accepts sort = Registers.isVgpr(first)
                ? Slot.Accepts.VGPR
                : Registers.isAgpr(first) ? Slot.Accepts.AGPR : Slot.Accepts.SGPR;
        if (!slot.accepts().contains(sort)) {
            faults.add(role + " takes no " + sort + " such as " + register);
        } else if (!slot.allowsWidth(register.count(), instruction.waveSize())) {
            faults.add(role + " cannot be " + Texts.count(register.count(), "dword") + " wide, as " + register + " is");
        } else if (sort == Slot.Accepts.VGPR && first + register.count() > target.addressableVgprs()) {
            faults.add(target + " has no " + register);
        }
    }
}
