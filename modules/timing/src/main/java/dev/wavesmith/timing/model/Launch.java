package dev.wavesmith.timing.model;

import dev.wavesmith.isa.Resources;

/**
 * The waves that one SIMD is given.
 *
 * @param waves how many it holds at once
 * @param groupWaves how many of those belong to one work-group, and so meet at barriers
 * @param total how many it runs in all; a work-group that ends makes room for the next
 * @param simds how many of the compute unit's SIMDs are at work
 */
public record Launch(int waves, int groupWaves, int total, int simds) {
    public Launch {
        waves = Math.max(waves, 1);
        groupWaves = Math.clamp(groupWaves, 1, waves);
        total = Math.max(total, waves);
    }

    /** A full compute unit, on which no wave follows another. */
    public static Launch of(int waves, int groupWaves) {
        return new Launch(waves, groupWaves, waves, Resources.SIMDS);
    }

    /** With room for another number of waves, and as many rounds of them. */
    public Launch withWaves(int count) {
        return new Launch(count, groupWaves, total / waves * count, simds);
    }

    /** Only the waves that run at once. */
    public Launch oneRound() {
        return new Launch(waves, groupWaves, waves, simds);
    }
}
