package dev.wavesmith.codeobject.disasm;

import dev.wavesmith.codeobject.disasm.MachineInstruction.Reading;
import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads an instruction that another assembler made, with other values than LLVM expects in fields that its opcode does
 * not use. All of the family's optional fields are first set as LLVM expects. Then each is put back, and stays if LLVM
 * still reads the result. What remains changed must be unused, which shows in that LLVM takes no other value there
 * either; otherwise the text would hide an operand that is really invalid.
 */
final class UnusedBits {
    /** A field that some opcodes do not use, and what LLVM then expects in it. */
    private record Spare(Field field, int expected) {
        Spare(int low, int width, int expected) {
            this(new Field(low, width), expected);
        }

        /** A value that any opcode would accept if it used the field: another aligned register, or another flag. */
        int alternative() {
            return expected ^ (field.width() >= REGISTER_BITS ? ALIGNED_REGISTER : 1);
        }
    }

    private static final int REGISTER_BITS = 7;
    private static final int ALIGNED_REGISTER = 0x10;
    private static final int NULL = 0x7c;
    private static final int VGPR0 = 0x100;

    /** The address, the two data operands and the result. */
    private static final List<Spare> DS =
            List.of(new Spare(32, 8, 0), new Spare(40, 8, 0), new Spare(48, 8, 0), new Spare(56, 8, 0));

    private static final List<Spare> SOP1 = List.of(new Spare(Field.SSRC0, 0), new Spare(16, 7, 0));
    private static final List<Spare> SOPP = List.of(new Spare(0, 16, 0));
    private static final List<Spare> VOP1 = List.of(new Spare(Field.SRC0, 0), new Spare(Field.VOP1_VDST, 0));
    private static final List<Spare> VOP3 = List.of(new Spare(Field.VOP3_SRC1, 0), new Spare(Field.VOP3_SRC2, 0));

    /** The third source, and the two parts of {@code op_sel_hi}, which matrix instructions have all set. */
    private static final List<Spare> VOP3P =
            List.of(new Spare(Field.VOP3_SRC2, 0), new Spare(14, 1, 1), new Spare(59, 2, 3));

    /** The prefix's third source, and {@code op_sel_hi} of the matrix instruction after it. */
    private static final List<Spare> SCALED_MATRIX =
            List.of(new Spare(Field.VOP3_SRC2, VGPR0), new Spare(78, 1, 1), new Spare(123, 2, 3));

    /** The dimension, the mask, the data, the resource and the fifth address, none of which a tensor transfer has. */
    private static final List<Spare> TENSOR = List.of(
            new Spare(0, 3, 1), new Spare(22, 4, 1), new Spare(32, 8, 0), new Spare(41, 9, 0), new Spare(56, 8, NULL));

    private UnusedBits() {}

    static @Nullable Decoded read(
            LlvmDisassembler llvm, Generation generation, Encoding encoding, int[] original, int length) {
        int[] words = original.clone();
        List<Spare> differing = new ArrayList<>();
        for (Spare spare : spareFields(generation, encoding, original)) {
            if (spare.field.of(words) != spare.expected) differing.add(spare);
            spare.field.set(words, spare.expected);
        }
        if (differing.isEmpty() || readWhole(llvm, words, length) == null) return null;
        for (Spare spare : differing) {
            spare.field.set(words, spare.field.of(original));
            if (readWhole(llvm, words, length) != null) continue;
            spare.field.set(words, spare.alternative());
            if (readWhole(llvm, words, length) != null) return null;
            spare.field.set(words, spare.expected);
        }
        return readWhole(llvm, words, length);
    }

    private static @Nullable Decoded readWhole(LlvmDisassembler llvm, int[] words, int length) {
        Decoded text = llvm.read(words, length);
        return text != null && text.words() == length ? new Decoded(text.text(), length, Reading.NORMALISED) : null;
    }

    private static List<Spare> spareFields(Generation generation, Encoding encoding, int[] words) {
        return switch (encoding) {
            case DS -> DS;
            case SOP1 -> SOP1;
            case SOPP -> SOPP;
            case VOP1 -> VOP1;
            case VOP3 -> VOP3;
            case VOP3P -> Lengths.isScaledMatrix(generation, words) ? SCALED_MATRIX : VOP3P;
            case IMAGE -> generation == Generation.GFX1250 ? TENSOR : List.of();
            default -> List.of();
        };
    }
}
