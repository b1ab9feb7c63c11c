package dev.wavesmith.codeobject.disasm;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX11;
import static dev.wavesmith.isa.Generation.GFX12;
import static dev.wavesmith.isa.Generation.GFX1250;
import static dev.wavesmith.isa.Generation.GFX9;

import dev.wavesmith.isa.Generation;

/** The encoding families of the ISA manuals. The leading bits of an instruction's first word select one. */
public enum Encoding {
    SOP1,
    SOP2,
    SOPC,
    SOPK,
    SOPP,
    SMEM,
    VOP1,
    VOP2,
    VOPC,
    VOP3,
    /** Packed math, and the matrix instructions. */
    VOP3P,
    /** Dual issue. */
    VOPD,
    VINTERP,
    /** Parameter and direct loads from LDS. */
    LDSDIR,
    DS,
    FLAT,
    GLOBAL,
    SCRATCH,
    /** MUBUF, MTBUF and gfx12's VBUFFER. */
    BUFFER,
    /** MIMG, and gfx12's VIMAGE and VSAMPLE, with gfx1250's tensor instructions. */
    IMAGE,
    EXPORT,
    /** No instruction starts with these bits. */
    INVALID;

    /** A family in some generations: the bits that mark it, and its words without any literal or extension. */
    record Format(Encoding encoding, Generation first, Generation last, int mask, int match, int words) {}

    private static final Format NO_FORMAT = new Format(INVALID, GFX9, GFX1250, 0, 0, 1);

    /** The first row that matches holds. */
    private static final Format[] FORMATS = {
        new Format(VOP1, GFX9, GFX1250, 0xfe000000, 0x7e000000, 1),
        new Format(VOPC, GFX9, GFX1250, 0xfe000000, 0x7c000000, 1),
        new Format(VOP2, GFX9, GFX1250, 0x80000000, 0x00000000, 1),
        new Format(SOP1, GFX9, GFX1250, 0xff800000, 0xbe800000, 1),
        new Format(SOPC, GFX9, GFX1250, 0xff800000, 0xbf000000, 1),
        new Format(SOPP, GFX9, GFX1250, 0xff800000, 0xbf800000, 1),
        new Format(SOPK, GFX9, GFX1250, 0xf0000000, 0xb0000000, 1),
        new Format(SOP2, GFX9, GFX1250, 0xc0000000, 0x80000000, 1),
        new Format(SMEM, GFX9, GFX9, 0xfc000000, 0xc0000000, 2),
        new Format(SMEM, GFX10, GFX1250, 0xfc000000, 0xf4000000, 2),
        new Format(VOP3P, GFX9, GFX9, 0xff800000, 0xd3800000, 2),
        new Format(VOP3P, GFX10, GFX1250, 0xff000000, 0xcc000000, 2),
        new Format(VOP3, GFX9, GFX9, 0xfc000000, 0xd0000000, 2),
        new Format(VOP3, GFX10, GFX1250, 0xfc000000, 0xd4000000, 2),
        new Format(VOPD, GFX11, GFX1250, 0xfc000000, 0xc8000000, 2),
        new Format(VOPD, GFX1250, GFX1250, 0xff000000, 0xcf000000, 3),
        new Format(VINTERP, GFX9, GFX9, 0xfc000000, 0xd4000000, 1),
        new Format(VINTERP, GFX10, GFX10, 0xfc000000, 0xc8000000, 1),
        new Format(VINTERP, GFX11, GFX1250, 0xff000000, 0xcd000000, 2),
        new Format(LDSDIR, GFX11, GFX1250, 0xff000000, 0xce000000, 1),
        new Format(DS, GFX9, GFX1250, 0xfc000000, 0xd8000000, 2),
        new Format(SCRATCH, GFX9, GFX10, 0xfc00c000, 0xdc004000, 2),
        new Format(GLOBAL, GFX9, GFX10, 0xfc00c000, 0xdc008000, 2),
        new Format(SCRATCH, GFX11, GFX11, 0xfc030000, 0xdc010000, 2),
        new Format(GLOBAL, GFX11, GFX11, 0xfc030000, 0xdc020000, 2),
        new Format(FLAT, GFX9, GFX11, 0xfc000000, 0xdc000000, 2),
        new Format(FLAT, GFX12, GFX1250, 0xff000000, 0xec000000, 3),
        new Format(SCRATCH, GFX12, GFX1250, 0xff000000, 0xed000000, 3),
        new Format(GLOBAL, GFX12, GFX1250, 0xff000000, 0xee000000, 3),
        new Format(BUFFER, GFX9, GFX11, 0xf4000000, 0xe0000000, 2),
        new Format(BUFFER, GFX12, GFX1250, 0xfc000000, 0xc4000000, 3),
        new Format(IMAGE, GFX9, GFX11, 0xfc000000, 0xf0000000, 2),
        new Format(IMAGE, GFX12, GFX1250, 0xfc000000, 0xd0000000, 3),
        new Format(IMAGE, GFX12, GFX1250, 0xfc000000, 0xe4000000, 3),
        new Format(EXPORT, GFX9, GFX9, 0xfc000000, 0xc4000000, 2),
        new Format(EXPORT, GFX10, GFX1250, 0xfc000000, 0xf8000000, 2),
    };

    static Format formatOf(Generation generation, int firstWord) {
        for (Format format : FORMATS) {
            if ((firstWord & format.mask) == format.match
                    && generation.atLeast(format.first)
                    && format.last.atLeast(generation)) {
                return format;
            }
        }
        return NO_FORMAT;
    }
}
