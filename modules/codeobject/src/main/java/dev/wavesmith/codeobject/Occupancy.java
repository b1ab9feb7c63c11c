package dev.wavesmith.codeobject;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Resources;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How many waves of a kernel fit on a SIMD at once, what holds that down, and what would raise it. */
public final class Occupancy {
    public enum Limit {
        WAVE_SLOTS,
        VGPRS,
        SGPRS,
        LDS,
        /** A work-group of several waves takes one of a unit's barriers, and its waves start together. */
        WORKGROUP_SIZE
    }

    private static final int BARRIERS_PER_COMPUTE_UNIT = 16;

    private final KernelUsage usage;
    private final Resources resources;
    private final int simds;
    private final long unitLdsBytes;
    private final int wavesPerGroup;
    private final Map<Limit, Integer> allowed = new EnumMap<>(Limit.class);

    private Occupancy(KernelUsage usage, int workgroupSize, long ldsBytes) {
        this.usage = usage;
        this.resources = usage.target().resources();
        Generation generation = usage.target().generation();
        boolean halfProcessor =
                generation != Generation.GFX9 && generation != Generation.GFX1250 && !usage.sharesProcessor();
        this.simds = halfProcessor ? Resources.SIMDS / 2 : Resources.SIMDS;
        this.unitLdsBytes = halfProcessor ? resources.ldsBytes() / 2 : resources.ldsBytes();
        this.wavesPerGroup = Math.ceilDiv(Math.max(workgroupSize, 1), usage.waveSize());

        int granule = resources.vgprGranule(usage.waveSize());
        allowed.put(Limit.WAVE_SLOTS, resources.waveSlots());
        allow(Limit.VGPRS, resources.vgprsPerSimd(usage.waveSize()) / roundUp(usage.allocatedVgprs(), granule));
        if (resources.sgprsPerSimd() > 0) allow(Limit.SGPRS, resources.sgprsPerSimd() / Math.max(usage.sgprs(), 1));
        if (ldsBytes > resources.workgroupLdsBytes()) allow(Limit.LDS, 0);
        else if (ldsBytes > 0) allow(Limit.LDS, wavesOf(unitLdsBytes / roundUp(ldsBytes, resources.ldsGranule())));
        if (wavesPerGroup > 1) {
            int barriers = BARRIERS_PER_COMPUTE_UNIT * (usage.sharesProcessor() ? 2 : 1);
            allow(Limit.WORKGROUP_SIZE, wavesOf(Math.min(barriers, resources.waveSlots() * simds / wavesPerGroup)));
        }
    }

    /** For one launch: its work-group size in lanes, and all of a work-group's LDS. */
    public static Occupancy of(KernelUsage usage, int workgroupSize, long ldsBytes) {
        return new Occupancy(usage, workgroupSize, ldsBytes);
    }

    /** The most waves that the busiest SIMD can hold. It is 0 for a kernel that does not fit at all. */
    public int wavesPerSimd() {
        return Collections.min(allowed.values());
    }

    public int waveSlots() {
        return resources.waveSlots();
    }

    /** What allows no more than {@link #wavesPerSimd}. It is empty if every slot is filled. */
    public List<Limit> limits() {
        int waves = wavesPerSimd();
        if (waves == waveSlots()) return List.of();
        return allowed.keySet().stream()
                .filter(limit -> allowed(limit) == waves)
                .toList();
    }

    /** The waves that one limit would allow by itself. */
    public int allowed(Limit limit) {
        return allowed.getOrDefault(limit, waveSlots());
    }

    /** The most VGPRs, with AGPRs that share their file, that allow so many waves. */
    public int vgprsFor(int waves) {
        int granule = resources.vgprGranule(usage.waveSize());
        return resources.vgprsPerSimd(usage.waveSize()) / waves / granule * granule;
    }

    /** The most SGPRs that allow so many waves. */
    public int sgprsFor(int waves) {
        return resources.sgprsPerSimd() / waves;
    }

    /** The most LDS for a work-group that allows so many waves. */
    public long ldsBytesFor(int waves) {
        int groups = (waves - 1) * simds / wavesPerGroup + 1;
        return Math.min(
                unitLdsBytes / groups / resources.ldsGranule() * resources.ldsGranule(), resources.workgroupLdsBytes());
    }

    private void allow(Limit limit, long waves) {
        allowed.put(limit, (int) Math.min(waves, waveSlots()));
    }

    private long wavesOf(long groups) {
        return Math.ceilDiv(groups * wavesPerGroup, simds);
    }

    private static long roundUp(long amount, int granule) {
        return Math.ceilDiv(Math.max(amount, 1), granule) * granule;
    }
}
