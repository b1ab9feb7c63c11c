package dev.wavesmith.isa.program;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What stands between an instruction's commas. {@code toString} gives assembly, and equality ignores spelling. */
public sealed interface Operand {
    /**
     * Registers as they are encoded: on gfx1250, {@link Instruction#reads} and {@link Instruction#writes} add the bank.
     *
     * @param sourceModifiers a sum of {@link #NEG}, {@link #ABS} and {@link #SEXT}
     * @param spelling what to print for the registers in place of their plain name
     */
    record Register(
            int first,
            int count,
            Half half,
            int sourceModifiers,
            @Nullable String spelling) implements Operand {
        public static final int NEG = 1;
        public static final int ABS = 2;
        public static final int SEXT = 4;

        public static Register of(int first, int count) {
            return new Register(first, count, Half.WHOLE, 0, null);
        }

        public Register withSourceModifiers(int modifiers) {
            return new Register(first, count, half, modifiers, spelling);
        }

        public Register movedTo(int newFirst, @Nullable String newSpelling) {
            return new Register(newFirst, count, half, sourceModifiers, newSpelling);
        }

        /** Whole dwords, taken as they are. */
        public boolean isPlain() {
            return half == Half.WHOLE && sourceModifiers == 0;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Register that
                    && first == that.first
                    && count == that.count
                    && half == that.half
                    && sourceModifiers == that.sourceModifiers;
        }

        @Override
        public int hashCode() {
            return Access.of(first, count, half, sourceModifiers);
        }

        @Override
        public String toString() {
            String text = spelling != null ? spelling : Registers.name(first, count);
            if (half != Half.WHOLE) text += half.suffix();
            if ((sourceModifiers & SEXT) != 0) text = "sext(" + text + ")";
            if ((sourceModifiers & ABS) != 0) text = "|" + text + "|";
            return (sourceModifiers & NEG) != 0 ? "-" + text : text;
        }
    }

    /** The scattered address registers of an image instruction, as in {@code [v4, v9, v2]}. */
    record RegisterList(List<Register> registers) implements Operand {
        @Override
        public String toString() {
            StringJoiner text = new StringJoiner(", ", "[", "]");
            for (Register register : registers) text.add(register.toString());
            return text.toString();
        }
    }

    /** An integer, or the bits of a double if it was written as a floating-point number. */
    record Constant(long value, boolean isFloat, String spelling) implements Operand {
        public static Constant of(long value) {
            return new Constant(value, false, Long.toString(value));
        }

        public static Constant hex(long value) {
            return new Constant(value, false, "0x" + Long.toHexString(value));
        }

        public static Constant ofFloat(double value, String spelling) {
            return new Constant(Double.doubleToRawLongBits(value), true, spelling);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Constant that && value == that.value && isFloat == that.isFloat;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(value);
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    /**
     * An expression that only the assembler or the linker can finish, such as a label.
     *
     * @param name the first symbol in it that has no value, without a suffix such as {@code @rel32@lo}
     */
    record Symbol(String name, String text) implements Operand {
        public static Symbol of(String label) {
            return new Symbol(label, label);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /**
     * The bits that {@code s_getreg} and {@code s_setreg} name.
     *
     * @param omitsSize whether it was written with an offset alone, as StinkyTofu allows
     */
    record HardwareRegister(int id, int offset, int size, boolean omitsSize) implements Operand {
        public static final int MODE = 1;
        public static final int SCHED_MODE = 26;
        public static final int ALL_BITS = 32;

        private static final int OFFSET_SHIFT = 6;
        private static final int SIZE_SHIFT = 11;

        public HardwareRegister(int id, int offset, int size) {
            this(id, offset, size, false);
        }

        /** From the 16-bit immediate that encodes it. */
        public static HardwareRegister decode(long immediate) {
            int bits = (int) immediate;
            return new HardwareRegister(bits & 63, bits >> OFFSET_SHIFT & 31, (bits >> SIZE_SHIFT & 31) + 1);
        }

        /** Whether it holds any of {@code count} bits of register {@code otherId}, from bit {@code first} up. */
        public boolean overlaps(int otherId, int first, int count) {
            return id == otherId && offset < first + count && first < offset + size;
        }

        @Override
        public String toString() {
            if (size == ALL_BITS && offset == 0) return "hwreg(" + id + ")";
            return "hwreg(" + id + "," + offset + (omitsSize ? "" : "," + size) + ")";
        }
    }

    /** Anything else that names no register, such as {@code off}, {@code null} or {@code sendmsg(MSG_INTERRUPT)}. */
    record Keyword(String text) implements Operand {
        @Override
        public String toString() {
            return text;
        }
    }
}
