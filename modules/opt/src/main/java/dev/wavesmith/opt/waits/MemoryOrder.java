package dev.wavesmith.opt.waits;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Trait;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.opt.pass.Instructions;
import java.util.List;

/** Which instructions take part in ordering memory between waves, as the compiler's memory model uses them. */
public final class MemoryOrder {
    /** An access with one of these goes past a cache, as atomic and volatile ones do. */
    private static final List<String> COHERENCE = List.of("glc", "dlc", "sc0", "sc1", "scc", "scope");

    private MemoryOrder() {}

    /** It writes back or invalidates a cache. */
    static boolean isCacheOperation(Instruction instruction) {
        return Instructions.isMemory(instruction)
                && instruction.has(Trait.EFFECTS)
                && !instruction.is(Kind.LDS)
                && !instruction.has(Trait.LOAD)
                && !instruction.has(Trait.STORE)
                && instruction.writes().length == 0;
    }

    /** Whether other waves, or other code, may take it as a sign that what this wave awaited before it is done. */
    public static boolean synchronizes(Instruction instruction) {
        if (instruction.isOpaque()) return true;
        return switch (instruction.opcode().kind()) {
            case BARRIER, MESSAGE, CALL, EXPORT, LDS_DIRECT -> true;
            case CONTROL -> !Instructions.isBankSwitch(instruction) && !instruction.is("s_setprio");
            case SALU ->
                instruction.has(Trait.EFFECTS)
                        && instruction.opcode().mnemonic().startsWith("s_getreg");
            default -> Instructions.isMemory(instruction) && isSpecialAccess(instruction);
        };
    }

    private static boolean isSpecialAccess(Instruction access) {
        boolean isReadModifyWrite = access.has(Trait.ATOMIC) && access.has(Trait.LOAD);
        if (isReadModifyWrite || (access.has(Trait.EFFECTS) && !access.transfersLds())) return true;
        if (access.modifiers().isEmpty()) return false;
        for (String modifier : COHERENCE) {
            if (access.has(modifier)) return true;
        }
        return access.has("gds");
    }

    /** Whether any later access may rely on a wait for it: it writes memory, or reads what another wave signals. */
    static boolean isAwaitedForItsEffect(Instruction instruction) {
        return instruction.has(Trait.STORE) || instruction.transfersLds() || synchronizes(instruction);
    }
}
