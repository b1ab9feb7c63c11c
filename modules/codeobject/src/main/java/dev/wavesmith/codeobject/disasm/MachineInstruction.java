package dev.wavesmith.codeobject.disasm;

import dev.wavesmith.isa.Kind;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An instruction as it lies in a code object.
 *
 * @param size in bytes
 * @param text as LLVM prints it, such as {@code s_cbranch_scc0 65435}, or else raw words: {@code .long 0xbf466a6a}
 * @param mnemonic the first word of LLVM's text. For raw words it is empty, except for the scalar instructions that
 *     wait or steer the wave.
 * @param kind from the instruction facts if the mnemonic is known, and else from the encoding family. It is null for a
 *     word that starts no instruction.
 * @param branchTarget where a direct branch or call goes
 */
public record MachineInstruction(
        long address,
        int size,
        String text,
        String mnemonic,
        @Nullable Kind kind,
        Reading reading,
        OptionalLong branchTarget) {
    /** How the text was got. */
    public enum Reading {
        /** LLVM read the words as they are. */
        DIRECT,
        /** LLVM read them once bits that the opcode does not use were changed, so the text assembles to other words. */
        NORMALISED,
        /** LLVM rejected them, or no libLLVM loads. */
        RAW
    }

    /** The address of the instruction that follows. */
    public long next() {
        return address + size;
    }
}
