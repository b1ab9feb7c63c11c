package dev.wavesmith.opt.state;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Directive;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Label;
import dev.wavesmith.isa.program.Operand;
import dev.wavesmith.isa.program.Operand.Constant;
import dev.wavesmith.isa.program.Operand.HardwareRegister;
import dev.wavesmith.isa.program.Operand.Register;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.isa.program.VgprBanks;
import dev.wavesmith.opt.pass.Context;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.pass.Rewrite;
import dev.wavesmith.opt.pass.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * gfx1250 names 1,024 VGPRs with eight bits and a mode; see {@link VgprBanks}. <em>Raising</em> folds the mode into
 * the register numbers and deletes its setters, so that instructions can move. <em>Lowering</em> puts setters back: one
 * serves the longest run of instructions that agree on the fields that they use, and the mode is 0 again wherever paths
 * meet. Code that is out of scope, or not understood, still gets the mode that it had.
 */
public final class RegisterBanks {
    private final Kernel kernel;
    private final ControlFlow flow;
    private final Instruction[] code;
    private final Context context;
    private final Rewrite rewrite;

    private RegisterBanks(Kernel kernel, Context context) {
        this.kernel = kernel;
        this.flow = kernel.flow();
        this.code = flow.code();
        this.context = context;
        this.rewrite = new Rewrite(kernel);
    }

    /** The mode that a raised instruction needs, in the fields that it uses. */
    public static int needed(Instruction instruction) {
        List<Operand> operands = instruction.operands();
        int mode = 0;
        for (int i = 0; i < operands.size(); i++) {
            if (!(operands.get(i) instanceof Register register) || register.first() < VgprBanks.SIZE) continue;
            int field = field(instruction, i);
            if (field != Slot.NO_BANK) mode |= (register.first() / VgprBanks.SIZE) << (field * VgprBanks.FIELD_BITS);
        }
        Instruction second = instruction.dual();
        return second == null ? mode : mode | needed(second);
    }

    /** The first instruction whose registers depend on the path to it, if any. Such a kernel cannot be raised. */
    public static @Nullable Instruction ambiguous(Kernel kernel) {
        for (Instruction instruction : kernel.flow().code()) {
            if (instruction.banks() == VgprBanks.UNKNOWN) return instruction;
        }
        return null;
    }

    public static Kernel raise(Kernel kernel, Context context) {
        if (kernel.target().generation() != Generation.GFX1250 || ambiguous(kernel) != null) return kernel;
        return new RegisterBanks(kernel, context).raise();
    }

    /** Setters that are there already are worked out anew. */
    public static Kernel lower(Kernel kernel, Context context) {
        if (kernel.target().generation() != Generation.GFX1250 || ambiguous(kernel) != null) return kernel;
        if (context.settings().bankMode() == Settings.BankMode.NONE) return kernel;
        return new RegisterBanks(raise(kernel, context), context).lower();
    }

    /** As {@link #lower}, but only for code that names a register above v255. */
    public static Kernel lowerIfRaised(Kernel kernel, Context context) {
        boolean isRaised = Arrays.stream(kernel.flow().code()).anyMatch(instruction -> needed(instruction) != 0);
        return isRaised ? lower(kernel, context) : kernel;
    }

    /** Whether it must run with the mode that it has now. */
    private boolean isFixed(int at) {
        Instruction instruction = code[at];
        if (!context.scope().allows(instruction) || Instructions.mayUseAnyRegister(instruction)) return true;
        HardwareRegister bits = instruction.is(Kind.CONTROL) ? instruction.hardwareRegister() : null;
        return bits != null && bits.id() == HardwareRegister.MODE;
    }

    private Kernel raise() {
        int[] states = VgprBanks.atBlockStarts(flow);
        for (int block = 0; block < states.length; block++) {
            int state = states[block];
            boolean mayHaveAny = state != 0 && followsFixedCode(block);
            int actual = 0;
            for (int at = flow.start(block); at < flow.end(block); at++) {
                boolean isFixed = isFixed(at);
                int wanted = isFixed ? state & VgprBanks.MODE_MASK : 0;
                boolean isKnownThere = isFixed && at == flow.start(block) && followsOnlyFixedCode(block);
                if ((mayHaveAny || wanted != actual) && !isKnownThere && !code[at].is(Kind.END)) {
                    rewrite.before(at, setter(at, actual, wanted));
                }
                state = VgprBanks.after(code[at], state);
                mayHaveAny = false;
                actual = isFixed ? state & VgprBanks.MODE_MASK : 0;
                if (isFixed) continue;
                if (Instructions.isBankSwitch(code[at])) rewrite.remove(at);
                else if (code[at].banks() != 0) rewrite.replace(at, raised(code[at], code[at].banks()));
            }
        }
        return rewrite.apply();
    }

    private boolean followsFixedCode(int block) {
        return Arrays.stream(flow.acrossCalls().predecessors(block)).anyMatch(this::mayEndFixed);
    }

    private boolean followsOnlyFixedCode(int block) {
        return Arrays.stream(flow.acrossCalls().predecessors(block))
                .allMatch(before -> flow.end(before) > flow.start(before) && mayEndFixed(before));
    }

    private boolean mayEndFixed(int block) {
        return flow.end(block) == flow.start(block) || isFixed(flow.end(block) - 1);
    }

    private static Instruction raised(Instruction instruction, int mode) {
        List<Operand> operands = new ArrayList<>(instruction.operands());
        for (int i = 0; i < operands.size(); i++) {
            if (!(operands.get(i) instanceof Register register)) continue;
            int first = VgprBanks.logical(register, field(instruction, i), mode);
            if (first != register.first()) operands.set(i, register.movedTo(first, null));
        }
        Instruction second = instruction.dual();
        Instruction result = instruction.withOperands(operands);
        return second == null ? result : result.withDual(raised(second, mode));
    }

    private Kernel lower() {
        for (int block = 0; block < flow.blockCount(); block++) {
            int mode = 0;
            int at = flow.start(block);
            for (; at < flow.end(block) && !Instructions.transfersControl(code[at]); at++) {
                boolean endsRun = isFixed(at) || Instructions.isBankSwitch(code[at]);
                int fields = endsRun ? VgprBanks.MODE_MASK : VgprBanks.fieldsUsed(code[at]);
                int needed = endsRun ? 0 : needed(code[at]);
                if (((needed ^ mode) & fields) != 0) {
                    int next = endsRun ? 0 : modeOfRun(at, flow.end(block));
                    switchBefore(at, block, mode, next);
                    mode = next;
                }
                if (needed != 0) rewrite.replace(at, lowered(code[at]));
            }
            if (mode != 0) rewrite.atEnd(block, List.of(setter(mode, 0)));
        }
        return rewrite.apply();
    }

    private int modeOfRun(int start, int end) {
        int mode = 0;
        int bound = 0;
        for (int at = start; at < end && !isFixed(at); at++) {
            int fields = VgprBanks.fieldsUsed(code[at]);
            int needed = needed(code[at]);
            if (((needed ^ mode) & fields & bound) != 0) break;
            mode |= needed;
            bound |= fields;
        }
        return mode;
    }

    /** Goes ahead of a delay hint, which speaks of the very next instruction. */
    private void switchBefore(int user, int block, int from, int to) {
        int at = user;
        while (at > flow.start(block) && Instructions.isIssueHint(code[at - 1]) && !isFixed(at - 1)) at--;
        rewrite.before(at, setter(at, from, to));
    }

    /** The hardware may miss a setter that is the first instruction after a label, or that follows a write of MODE. */
    private List<Instruction> setter(int at, int from, int to) {
        int index = flow.statementIndex(at);
        while (index > 0 && kernel.statements().get(index - 1) instanceof Directive) index--;
        Statement previous = index == 0 ? null : kernel.statements().get(index - 1);
        boolean needsGap = previous instanceof Label
                || (previous instanceof Instruction other && other.hardwareRegister() != null);
        Instruction setter = setter(from, to);
        return needsGap ? List.of(Instruction.of(kernel.target(), "s_nop", Constant.of(0)), setter) : List.of(setter);
    }

    private Instruction setter(int from, int to) {
        boolean repeats = context.settings().bankMode() != Settings.BankMode.MSB8;
        return Instruction.of(
                kernel.target(), "s_set_vgpr_msb", Constant.of(repeats ? from << VgprBanks.MODE_BITS | to : to));
    }

    /** The spelling, {@code v[300-256]}, shows the register that is meant. */
    private static Instruction lowered(Instruction instruction) {
        List<Operand> operands = new ArrayList<>(instruction.operands());
        for (int i = 0; i < operands.size(); i++) {
            if (!(operands.get(i) instanceof Register register) || register.first() < VgprBanks.SIZE) continue;
            if (field(instruction, i) == Slot.NO_BANK) continue;
            String less = "-" + register.first() / VgprBanks.SIZE * VgprBanks.SIZE;
            String last = register.count() == 1 ? "" : ":" + (register.first() + register.count() - 1) + less;
            operands.set(
                    i,
                    register.movedTo(register.first() % VgprBanks.SIZE, "v[" + register.first() + less + last + "]"));
        }
        Instruction second = instruction.dual();
        Instruction result = instruction.withOperands(operands);
        return second == null ? result : result.withDual(lowered(second));
    }

    /** {@link Slot#NO_BANK} for any operand but a VGPR that the mode extends. */
    private static int field(Instruction instruction, int operand) {
        boolean isVgpr =
                instruction.operands().get(operand) instanceof Register register && Registers.isVgpr(register.first());
        if (!isVgpr
                || instruction.isOpaque()
                || operand >= instruction.form().slots().size()) return Slot.NO_BANK;
        return instruction.form().slots().get(operand).bankField();
    }
}
