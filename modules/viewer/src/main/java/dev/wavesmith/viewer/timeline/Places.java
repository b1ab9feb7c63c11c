package dev.wavesmith.viewer.timeline;

import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.wave.WavePlace;

/** Names the parts of a shader engine, and numbers its wave slots in the order in which they are drawn. */
record Places(int engine, Family family) {
    private static final int SLOTS_OF_SIMD = Wave.place(1, 0);

    static int slotIndex(int cu, int simd, int slot) {
        return cu * Wave.PLACES + Wave.place(simd, slot);
    }

    static int cuOf(int slotIndex) {
        return slotIndex / Wave.PLACES;
    }

    static String simd(int slotIndex) {
        return "SIMD " + slotIndex % Wave.PLACES / SLOTS_OF_SIMD;
    }

    static String slot(int slotIndex) {
        return "slot " + slotIndex % SLOTS_OF_SIMD;
    }

    String engineName() {
        return "SE " + engine;
    }

    String cu(int cu) {
        if (family == Family.GFX9) return "CU " + cu;
        return "SA " + (cu >> WavePlace.ARRAY_SHIFT) + " WGP " + (cu & ((1 << WavePlace.ARRAY_SHIFT) - 1));
    }

    String engineAndCu(int cu) {
        return engineName() + " · " + cu(cu);
    }
}
