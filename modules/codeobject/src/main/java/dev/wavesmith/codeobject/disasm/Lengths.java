package dev.wavesmith.codeobject.disasm;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX11;
import static dev.wavesmith.isa.Generation.GFX1250;
import static dev.wavesmith.isa.Generation.GFX9;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import java.util.Set;

/** Works out an instruction's length from its bits alone: its family's words, then a literal or an extension. */
final class Lengths {
    /** The longest instruction, an image operation of gfx10 with its addresses listed. */
    static final int MAX_WORDS = 5;

    // Source operands that stand for words to come.
    static final int DPP8 = 233;
    static final int DPP8_FETCH_INACTIVE = 234;
    static final int SDWA = 249;
    static final int DPP16 = 250;
    static final int LITERAL64 = 254;
    static final int LITERAL = 255;

    // The opcodes that always have a literal: the fmamk and fmaak forms, and s_setreg_imm32_b32.
    private static final Set<Integer> GFX9_VOP2_K = Set.of(0x17, 0x18, 0x24, 0x25);
    private static final Set<Integer> GFX10_VOP2_K = Set.of(0x20, 0x21, 0x2c, 0x2d, 0x37, 0x38);
    private static final Set<Integer> GFX11_VOP2_K = Set.of(0x2c, 0x2d, 0x37, 0x38);
    private static final Set<Integer> GFX1250_VOP2_K64 = Set.of(0x23, 0x24);
    private static final Set<Integer> GFX11_SOP2_K = Set.of(0x45, 0x46);
    private static final Set<Integer> VOPD_K = Set.of(1, 2);
    private static final String SETREG_IMMEDIATE = "s_setreg_imm32_b32";

    /** The first halves of the scaled matrix instructions. */
    private static final Set<Integer> SCALE_PREFIXES = Set.of(0xd3ac, 0xcc35, 0xcc3a);

    private static final Field VOPD_OP_X = new Field(22, 4);
    private static final Field VOPD_OP_Y = new Field(17, 5);
    private static final Field GFX10_ADDRESS_WORDS = new Field(1, 2);
    private static final Field GFX11_ADDRESS_WORDS = new Field(0, 1);

    private Lengths() {}

    /** The length in words of the instruction at the start of {@code words}. */
    static int of(Generation generation, Family family, int[] words) {
        return family.words() + extraWords(generation, family, words);
    }

    /** True if the words are a scale prefix and the matrix instruction that it belongs to. */
    static boolean isScaledMatrix(Generation generation, int[] words) {
        if (generation != GFX9 && generation != GFX1250) return false;
        Family second = Family.of(generation, words[2]);
        return SCALE_PREFIXES.contains(Field.VOP3P_HEAD.of(words))
                && second != null
                && second.encoding() == Encoding.VOP3P;
    }

    private static int extraWords(Generation generation, Family family, int[] words) {
        return switch (family.encoding()) {
            case SOP1 -> literal(generation, Field.SSRC0.of(words));
            case SOP2 ->
                generation.atLeast(GFX11) && GFX11_SOP2_K.contains(Field.SOP2_OP.of(words))
                        ? 1
                        : scalarSources(generation, words);
            case SOPC -> scalarSources(generation, words);
            case SOPK -> SETREG_IMMEDIATE.equals(ControlOpcodes.mnemonic(generation, Encoding.SOPK, words)) ? 1 : 0;
            case VOP1, VOPC -> firstSource(generation, Field.SRC0.of(words));
            case VOP2 ->
                Math.max(
                        constantOfVop2(generation, Field.VOP2_OP.of(words)),
                        firstSource(generation, Field.SRC0.of(words)));
            case VOP3 -> threeSources(generation, words);
            case VOP3P -> isScaledMatrix(generation, words) ? 2 : threeSources(generation, words);
            case VOPD -> family.words() == 2 && dualHasLiteral(words) ? 1 : 0;
            case IMAGE ->
                switch (generation) {
                    case GFX10 -> GFX10_ADDRESS_WORDS.of(words);
                    case GFX11 -> GFX11_ADDRESS_WORDS.of(words);
                    case GFX9, GFX12, GFX1250 -> 0;
                };
            default -> 0;
        };
    }

    private static int literal(Generation generation, int source) {
        if (source == LITERAL64 && generation == GFX1250) return 2;
        return source == LITERAL ? 1 : 0;
    }

    private static int scalarSources(Generation generation, int[] words) {
        return Math.max(literal(generation, Field.SSRC0.of(words)), literal(generation, Field.SSRC1.of(words)));
    }

    private static int firstSource(Generation generation, int source) {
        return switch (source) {
            case DPP16 -> 1;
            case DPP8, DPP8_FETCH_INACTIVE -> generation.atLeast(GFX10) ? 1 : 0;
            case SDWA -> generation.atLeast(GFX11) ? 0 : 1;
            default -> literal(generation, source);
        };
    }

    private static int threeSources(Generation generation, int[] words) {
        if (generation == GFX9) return 0;
        int first = Field.VOP3_SRC0.of(words);
        int others = Math.max(
                literal(generation, Field.VOP3_SRC1.of(words)), literal(generation, Field.VOP3_SRC2.of(words)));
        return Math.max(others, generation == GFX10 ? literal(generation, first) : firstSource(generation, first));
    }

    private static int constantOfVop2(Generation generation, int opcode) {
        if (generation == GFX1250 && GFX1250_VOP2_K64.contains(opcode)) return 2;
        Set<Integer> withConstant = switch (generation) {
            case GFX9 -> GFX9_VOP2_K;
            case GFX10 -> GFX10_VOP2_K;
            case GFX11, GFX12, GFX1250 -> GFX11_VOP2_K;
        };
        return withConstant.contains(opcode) ? 1 : 0;
    }

    private static boolean dualHasLiteral(int[] words) {
        return Field.SRC0.of(words) == LITERAL
                || Field.VOP3_SRC0.of(words) == LITERAL
                || VOPD_K.contains(VOPD_OP_X.of(words))
                || VOPD_K.contains(VOPD_OP_Y.of(words));
    }
}
