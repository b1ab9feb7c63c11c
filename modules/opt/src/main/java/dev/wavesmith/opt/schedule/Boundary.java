package dev.wavesmith.opt.schedule;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Registers;
import dev.wavesmith.opt.pass.Instructions;
import dev.wavesmith.opt.waits.MemoryOrder;
import org.jspecify.annotations.Nullable;

/** Why nothing may move past an instruction. */
public enum Boundary {
    WAIT,
    STORE,
    BARRIER,
    BRANCH,
    SIDE_EFFECT,
    UNTOKENIZED_MEM;

    /** Which instructions are boundaries. */
    public enum Rules {
        /** Those of StinkyTofu, which knows memory only by its tokens. */
        TOKENS,
        /** Only those that dependences cannot express. */
        PIPELINE
    }

    /** Null if other instructions may move past it. */
    public static @Nullable Boundary of(Instruction instruction, Rules rules) {
        if (Instructions.mayUseAnyRegister(instruction)) return SIDE_EFFECT;
        Kind kind = instruction.opcode().kind();
        if (kind.transfersControl()) return BRANCH;
        if (kind.isMemory()) return rules == Rules.TOKENS ? ofAccess(instruction) : null;
        return switch (kind) {
            // A wait that a pass made promises something of memory, and guards no register.
            case WAIT -> rules == Rules.PIPELINE && instruction.span() == null ? null : WAIT;
            case BARRIER -> instruction.tokens().length > 0 && instruction.constant(0, -1) == -1 ? null : BARRIER;
            case CONTROL -> rules == Rules.PIPELINE && instruction.is("s_setprio") ? null : SIDE_EFFECT;
            case SALU, VALU, TRANSCENDENTAL, MATRIX -> isMovableArithmetic(instruction) ? null : SIDE_EFFECT;
            default -> SIDE_EFFECT;
        };
    }

    private static boolean isMovableArithmetic(Instruction instruction) {
        if (instruction.writes().length == 0 || instruction.symbol() != null) return false;
        return !instruction.has(Trait.EFFECTS) || instruction.writes(Registers.EXEC_LO);
    }

    private static @Nullable Boundary ofAccess(Instruction access) {
        if (MemoryOrder.synchronizes(access)) return SIDE_EFFECT;
        if (Instructions.writesGlobal(access)) return STORE;
        return Instructions.touchesLds(access) && access.tokens().length == 0 ? UNTOKENIZED_MEM : null;
    }
}
