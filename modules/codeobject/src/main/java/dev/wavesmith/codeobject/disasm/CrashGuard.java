package dev.wavesmith.codeobject.disasm;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import java.util.Set;

/**
 * Keeps from LLVM the invalid encodings on which its disassembler crashes rather than fails. A fault in native code
 * cannot be caught. These are all that fuzzing LLVM 20 and 22 has found.
 */
final class CrashGuard {
    /**
     * LLVM 22 crashes on a literal that lies past the longest instruction of the target. This feature raises that
     * length to five words and changes nothing else; the instruction then comes back too long, and is turned down.
     */
    static final String FEATURES = ",+nsa-encoding";

    private static final Field SDWA_DST_SEL = new Field(40, 3);
    private static final Field SDWA_DST_UNUSED = new Field(43, 2);
    private static final Field SDWA_SRC0_SEL = new Field(48, 3);
    private static final Field SDWA_SRC1_SEL = new Field(56, 3);
    private static final int RESERVED_SEL = 7;
    private static final int RESERVED_UNUSED = 3;

    /** The matrix instructions whose formats decide how many registers their sources take. */
    private static final Set<Integer> F8F6F4 = Set.of(0xd3ad, 0xd3ae, 0xcc33);

    private static final int FIRST_VGPR = 256;

    private CrashGuard() {}

    static boolean wouldCrash(Generation generation, int[] words) {
        Family family = Family.of(generation, words[0]);
        if (family == null) return false;
        Encoding encoding = family.encoding();
        return switch (encoding) {
            case VOP1, VOP2, VOPC ->
                !generation.atLeast(Generation.GFX11)
                        && Field.SRC0.of(words) == Lengths.SDWA
                        && hasReservedSelect(encoding, words);
            case VOP3P ->
                hasScalarMatrix(words)
                        || (Lengths.isScaledMatrix(generation, words)
                                && hasScalarMatrix(new int[] {words[2], words[3]}));
            default -> false;
        };
    }

    private static boolean hasReservedSelect(Encoding encoding, int[] words) {
        if (SDWA_SRC0_SEL.of(words) == RESERVED_SEL || SDWA_SRC1_SEL.of(words) == RESERVED_SEL) return true;
        return encoding != Encoding.VOPC
                && (SDWA_DST_SEL.of(words) == RESERVED_SEL || SDWA_DST_UNUSED.of(words) == RESERVED_UNUSED);
    }

    private static boolean hasScalarMatrix(int[] words) {
        return F8F6F4.contains(Field.VOP3P_HEAD.of(words))
                && (Field.VOP3_SRC0.of(words) < FIRST_VGPR || Field.VOP3_SRC1.of(words) < FIRST_VGPR);
    }
}
