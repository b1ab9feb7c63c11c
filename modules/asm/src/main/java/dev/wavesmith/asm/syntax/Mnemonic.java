package dev.wavesmith.asm.syntax;

import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import org.jspecify.annotations.Nullable;

/** What a word at the start of a statement means as an instruction. */
record Mnemonic(@Nullable Opcode opcode, Syntax syntax) {
    /** What is special about its operands. */
    enum Syntax {
        PLAIN,
        /** Words such as {@code scc} and {@code a16} are modifiers there, and no registers. */
        MEMORY,
        /** It takes fields, as in {@code vmcnt(0) & lgkmcnt(1)}. */
        FIELDS,
        /** A number stands for {@code hwreg(...)} as its first operand. */
        SETREG,
        /** The same, as its second operand. */
        GETREG
    }

    static Mnemonic of(@Nullable Opcode opcode) {
        return new Mnemonic(opcode, opcode == null ? Syntax.PLAIN : syntax(opcode));
    }

    private static Syntax syntax(Opcode opcode) {
        if (opcode.kind().isVectorMemory()) return Syntax.MEMORY;
        if (opcode.kind() == Kind.WAIT || opcode.kind() == Kind.HINT) return Syntax.FIELDS;
        if (opcode.mnemonic().startsWith("s_setreg")) return Syntax.SETREG;
        return opcode.mnemonic().startsWith("s_getreg") ? Syntax.GETREG : Syntax.PLAIN;
    }
}
