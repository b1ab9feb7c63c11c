package dev.wavesmith.analysis.regions;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import java.util.Set;

/** How a chip splits up a wave's access: into cache lines, or into the phases in which LDS serves its lanes. */
record MemoryModel(Target target) {
    static final int BANK_BYTES = 4;
    static final int MOST_BANKS = 64;

    private static final int QUAD = 4;
    private static final int HALF_WAVE = 32;
    private static final Set<Target> CDNA3_AND_4 = Set.of(Target.GFX942, Target.GFX950, Target.GFX9_4_GENERIC);

    /** Lanes conflict only within a phase. The digits give the phase of each four lanes of half a wave. */
    enum Phases {
        ALL_32(32, "00000000"),
        EACH_16(32, "00001111"),
        EACH_8(32, "00112233"),
        /** CDNA's widest reads, as Composable Kernel documents them. */
        CROSSED_8(32, "01231032"),
        /** These two are gfx950's, as the HipKittens paper measured them. */
        WIDE_32(MOST_BANKS, "00000000"),
        WIDE_CROSSED_16(MOST_BANKS, "01101001");

        final int banks;
        /** The lanes of each phase of a whole wave, as masks. */
        @SuppressWarnings("ImmutableEnumChecker")
        final long[] lanes;

        Phases(int banks, String quads) {
            int perHalf = (int) quads.chars().distinct().count();
            this.banks = banks;
            this.lanes = new long[2 * perHalf];
            for (int lane = 0; lane < Long.SIZE; lane++) {
                lanes[lane / HALF_WAVE * perHalf + quads.charAt(lane % HALF_WAVE / QUAD) - '0'] |= 1L << lane;
            }
        }
    }

    /** The line of the first vector cache. */
    int lineBytes() {
        return target.generation() == Generation.GFX9 && !CDNA3_AND_4.contains(target) ? 64 : 128;
    }

    Phases phases(boolean load, int bytes) {
        boolean wideRead = load && target == Target.GFX950;
        if (bytes <= 4) return Phases.ALL_32;
        if (bytes <= 8) return wideRead ? Phases.WIDE_32 : Phases.EACH_16;
        if (wideRead && bytes > 12) return Phases.WIDE_CROSSED_16;
        return load && target.generation() == Generation.GFX9 ? Phases.CROSSED_8 : Phases.EACH_8;
    }
}
