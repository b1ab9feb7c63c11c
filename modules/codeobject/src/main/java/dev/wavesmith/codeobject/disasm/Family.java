package dev.wavesmith.codeobject.disasm;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX11;
import static dev.wavesmith.isa.Generation.GFX12;
import static dev.wavesmith.isa.Generation.GFX1250;
import static dev.wavesmith.isa.Generation.GFX9;

import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An encoding family in some generations, as the ISA manuals mark it in the leading bits of an instruction.
 *
 * @param kind what its instructions do, as far as the family tells
 * @param words its length without any literal or extension
 */
record Family(Encoding encoding, Kind kind, Generation first, Generation last, int mask, int match, int words) {
    /** The first row that matches holds. */
    private static final Family[] ALL = {
        new Family(Encoding.VOP1, Kind.VALU, GFX9, GFX1250, 0xfe000000, 0x7e000000, 1),
        new Family(Encoding.VOPC, Kind.VALU, GFX9, GFX1250, 0xfe000000, 0x7c000000, 1),
        new Family(Encoding.VOP2, Kind.VALU, GFX9, GFX1250, 0x80000000, 0x00000000, 1),
        new Family(Encoding.SOP1, Kind.SALU, GFX9, GFX1250, 0xff800000, 0xbe800000, 1),
        new Family(Encoding.SOPC, Kind.SALU, GFX9, GFX1250, 0xff800000, 0xbf000000, 1),
        new Family(Encoding.SOPP, Kind.CONTROL, GFX9, GFX1250, 0xff800000, 0xbf800000, 1),
        new Family(Encoding.SOPK, Kind.SALU, GFX9, GFX1250, 0xf0000000, 0xb0000000, 1),
        new Family(Encoding.SOP2, Kind.SALU, GFX9, GFX1250, 0xc0000000, 0x80000000, 1),
        new Family(Encoding.SMEM, Kind.SMEM, GFX9, GFX9, 0xfc000000, 0xc0000000, 2),
        new Family(Encoding.SMEM, Kind.SMEM, GFX10, GFX1250, 0xfc000000, 0xf4000000, 2),
        new Family(Encoding.VOP3P, Kind.VALU, GFX9, GFX9, 0xff800000, 0xd3800000, 2),
        new Family(Encoding.VOP3P, Kind.VALU, GFX10, GFX1250, 0xff000000, 0xcc000000, 2),
        new Family(Encoding.VOP3, Kind.VALU, GFX9, GFX9, 0xfc000000, 0xd0000000, 2),
        new Family(Encoding.VOP3, Kind.VALU, GFX10, GFX1250, 0xfc000000, 0xd4000000, 2),
        new Family(Encoding.VOPD, Kind.VALU, GFX11, GFX1250, 0xfc000000, 0xc8000000, 2),
        new Family(Encoding.VOPD, Kind.VALU, GFX1250, GFX1250, 0xff000000, 0xcf000000, 3),
        new Family(Encoding.VINTRP, Kind.VALU, GFX9, GFX9, 0xfc000000, 0xd4000000, 1),
        new Family(Encoding.VINTRP, Kind.VALU, GFX10, GFX10, 0xfc000000, 0xc8000000, 1),
        new Family(Encoding.VINTERP, Kind.VALU, GFX11, GFX1250, 0xff000000, 0xcd000000, 2),
        new Family(Encoding.LDSDIR, Kind.LDS_DIRECT, GFX11, GFX1250, 0xff000000, 0xce000000, 1),
        new Family(Encoding.DS, Kind.LDS, GFX9, GFX1250, 0xfc000000, 0xd8000000, 2),
        new Family(Encoding.FLAT, Kind.SCRATCH, GFX9, GFX10, 0xfc00c000, 0xdc004000, 2),
        new Family(Encoding.FLAT, Kind.GLOBAL, GFX9, GFX10, 0xfc00c000, 0xdc008000, 2),
        new Family(Encoding.FLAT, Kind.SCRATCH, GFX11, GFX11, 0xfc030000, 0xdc010000, 2),
        new Family(Encoding.FLAT, Kind.GLOBAL, GFX11, GFX11, 0xfc030000, 0xdc020000, 2),
        new Family(Encoding.FLAT, Kind.FLAT, GFX9, GFX11, 0xfc000000, 0xdc000000, 2),
        new Family(Encoding.FLAT, Kind.FLAT, GFX12, GFX1250, 0xff000000, 0xec000000, 3),
        new Family(Encoding.FLAT, Kind.SCRATCH, GFX12, GFX1250, 0xff000000, 0xed000000, 3),
        new Family(Encoding.FLAT, Kind.GLOBAL, GFX12, GFX1250, 0xff000000, 0xee000000, 3),
        new Family(Encoding.MUBUF, Kind.BUFFER, GFX9, GFX11, 0xfc000000, 0xe0000000, 2),
        new Family(Encoding.MTBUF, Kind.BUFFER, GFX9, GFX11, 0xfc000000, 0xe8000000, 2),
        new Family(Encoding.MUBUF, Kind.BUFFER, GFX12, GFX1250, 0xfc000000, 0xc4000000, 3),
        new Family(Encoding.IMAGE, Kind.IMAGE, GFX9, GFX11, 0xfc000000, 0xf0000000, 2),
        new Family(Encoding.IMAGE, Kind.IMAGE, GFX12, GFX1250, 0xfc000000, 0xd0000000, 3),
        new Family(Encoding.IMAGE, Kind.IMAGE, GFX12, GFX1250, 0xfc000000, 0xe4000000, 3),
        new Family(Encoding.EXP, Kind.EXPORT, GFX9, GFX9, 0xfc000000, 0xc4000000, 2),
        new Family(Encoding.EXP, Kind.EXPORT, GFX10, GFX1250, 0xfc000000, 0xf8000000, 2),
    };

    /** The family of the instruction that starts with {@code word}, or null if none does. */
    static @Nullable Family of(Generation generation, int word) {
        for (Family family : ALL) {
            if ((word & family.mask) == family.match
                    && generation.atLeast(family.first)
                    && family.last.atLeast(generation)) {
                return family;
            }
        }
        return null;
    }
}
