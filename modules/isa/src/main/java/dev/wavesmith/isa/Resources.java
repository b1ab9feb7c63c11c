package dev.wavesmith.isa;

/**
 * What the waves on a compute unit share, and so what limits occupancy. On RDNA the unit meant is the work-group
 * processor; in CU mode a work-group has half of its SIMDs and half of its LDS.
 */
public enum Resources {
    // wave slots, VGPR file (KiB), VGPR block (bytes), AGPRs, LDS of a unit (KiB), of a work-group (KiB), LDS block
    VEGA(10, 64, 1024, Accumulators.NONE, 64, 64, 512),
    CDNA1(10, 64, 1024, Accumulators.SEPARATE, 64, 64, 512),
    CDNA2(8, 128, 2048, Accumulators.UNIFIED, 64, 64, 512),
    CDNA4(8, 128, 2048, Accumulators.UNIFIED, 160, 160, 1280),
    RDNA1(20, 128, 1024, Accumulators.NONE, 128, 64, 512),
    RDNA2(16, 128, 2048, Accumulators.NONE, 128, 64, 512),
    RDNA_LARGE(16, 192, 3072, Accumulators.NONE, 128, 64, 512),
    MI400(16, 128, 2048, Accumulators.NONE, 320, 320, 2048);

    /** Where a target keeps its accumulation registers (AGPRs). */
    public enum Accumulators {
        NONE,
        /** In a file of their own, as large as the VGPR file. */
        SEPARATE,
        /** In the VGPR file, after the wave's VGPRs. */
        UNIFIED
    }

    public static final int SIMDS = 4;

    private static final int KIB = 1024;
    private static final int GFX9_SGPRS_PER_SIMD = 800;

    private final int waveSlots;
    private final int vgprFileBytes;
    private final int vgprBlockBytes;
    private final Accumulators accumulators;
    private final int ldsBytes;
    private final int workgroupLdsBytes;
    private final int ldsGranule;

    Resources(
            int waveSlots,
            int vgprFileKib,
            int vgprBlockBytes,
            Accumulators accumulators,
            int ldsKib,
            int workgroupLdsKib,
            int ldsGranule) {
        this.waveSlots = waveSlots;
        this.vgprFileBytes = vgprFileKib * KIB;
        this.vgprBlockBytes = vgprBlockBytes;
        this.accumulators = accumulators;
        this.ldsBytes = ldsKib * KIB;
        this.workgroupLdsBytes = workgroupLdsKib * KIB;
        this.ldsGranule = ldsGranule;
    }

    /** The most waves that one SIMD holds. */
    public int waveSlots() {
        return waveSlots;
    }

    /** The VGPRs that the waves of one SIMD share. */
    public int vgprsPerSimd(int waveSize) {
        return vgprFileBytes / (waveSize * Integer.BYTES);
    }

    /** A wave is given VGPRs in multiples of this. */
    public int vgprGranule(int waveSize) {
        return vgprBlockBytes / (waveSize * Integer.BYTES);
    }

    public Accumulators accumulators() {
        return accumulators;
    }

    /** The SGPRs that the waves of one SIMD share, or 0 where each wave has a full set and they limit nothing. */
    public int sgprsPerSimd() {
        return switch (this) {
            case VEGA, CDNA1, CDNA2, CDNA4 -> GFX9_SGPRS_PER_SIMD;
            case RDNA1, RDNA2, RDNA_LARGE, MI400 -> 0;
        };
    }

    /** The LDS of one compute unit. */
    public int ldsBytes() {
        return ldsBytes;
    }

    /** The most LDS that one work-group can have. */
    public int workgroupLdsBytes() {
        return workgroupLdsBytes;
    }

    /** A work-group is given LDS in multiples of this many bytes. */
    public int ldsGranule() {
        return ldsGranule;
    }
}
