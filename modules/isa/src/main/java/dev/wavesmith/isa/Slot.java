package dev.wavesmith.isa;

import java.util.Set;

/**
 * One operand position of a {@link Form}.
 *
 * @param accepts what may stand there
 * @param widths bit n is set if a register operand may be n dwords wide; 0 for a lane mask, which is as wide as a wave
 * @param bankField which two bits of {@code s_set_vgpr_msb} extend a VGPR here: 0 to 3, or {@link #NO_BANK}
 */
public record Slot(Role role, Use use, Set<Accepts> accepts, long widths, int bankField) {
    public static final int NO_BANK = -1;

    /** What an operand is for, under the manuals' names. */
    public enum Role {
        VDST,
        SDST,
        SRC0,
        SRC1,
        SRC2,
        SRC3,
        /** What a buffer or image instruction loads or stores, or what a flat instruction stores. */
        VDATA,
        SDATA,
        DATA0,
        DATA1,
        VADDR,
        SADDR,
        SBASE,
        SOFFSET,
        RSRC,
        SAMP,
        /** A scale of a scaled matrix instruction. */
        SCALE,
        /** The sparsity index of an SMFMAC. */
        INDEX,
        /** A number, label or keyword. */
        IMM
    }

    /** What an instruction does with an operand, and the sign for it in the table. */
    public enum Use {
        READ(':'),
        WRITE('='),
        READ_WRITE('+'),
        /** Written in part. The rest stays, and is not read. */
        MERGE('~');

        private final char sign;

        Use(char sign) {
            this.sign = sign;
        }

        public char sign() {
            return sign;
        }
    }

    /** A class of operands, and the letter for it in the table. */
    public enum Accepts {
        VGPR('v'),
        AGPR('a'),
        SGPR('s'),
        CONSTANT('c'),
        OFF('o');

        private final char letter;

        Accepts(char letter) {
            this.letter = letter;
        }

        public char letter() {
            return letter;
        }
    }

    public boolean isRead() {
        return use == Use.READ || use == Use.READ_WRITE;
    }

    public boolean isWritten() {
        return use != Use.READ;
    }

    public boolean isLaneMask() {
        return widths == 0 && accepts.contains(Accepts.SGPR);
    }

    public boolean allowsWidth(int dwords, int waveSize) {
        return isLaneMask() ? dwords == waveSize / Integer.SIZE : dwords < Long.SIZE && (widths >> dwords & 1) != 0;
    }
}
