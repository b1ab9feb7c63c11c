package dev.wavesmith.analysis.pgo;

/**
 * The parts that LLVM packs into a DWARF discriminator.
 *
 * @param base which block of its source line an instruction belongs to
 * @param copies how many times unrolling has copied the block, so that one pass stands for that many of the source's
 */
record Discriminator(int base, int copies) {
    private static final int ABSENT = 1;
    private static final int LONG_FORM = 0x40;
    private static final int SHORT_BITS = 7;
    private static final int LONG_BITS = 14;
    private static final int LOW_MASK = 0x1F;
    private static final int HIGH_MASK = 0xFE0;

    static Discriminator decode(int packed) {
        return new Discriminator(firstPart(packed), Math.max(1, firstPart(packed >>> firstWidth(packed))));
    }

    /** A part is one set bit for 0; otherwise a clear bit, five bits of value, a flag, and if that is set seven more. */
    private static int firstPart(int packed) {
        if ((packed & ABSENT) != 0) return 0;
        int low = packed >>> 1 & LOW_MASK;
        return (packed & LONG_FORM) == 0 ? low : (packed >>> 2 & HIGH_MASK) | low;
    }

    private static int firstWidth(int packed) {
        if ((packed & ABSENT) != 0) return 1;
        return (packed & LONG_FORM) == 0 ? SHORT_BITS : LONG_BITS;
    }
}
