package dev.wavesmith.sqtt;

import dev.wavesmith.sqtt.code.TracedKernel;

/**
 * A wave on the traced unit.
 *
 * @param number counts a trace's waves from 0, in the order in which they began
 * @param cu the compute unit; from gfx10 on the workgroup processor, with the shader array in bit 7
 * @param entry the address of its first instruction
 * @param kernel its code, in which {@link Records#site} is an index
 */
public record Wave(long number, int cu, int simd, int slot, long begin, Address entry, TracedKernel kernel) {
    /** Greater than any {@link #place}. */
    public static final int PLACES = 4 * 32;

    /** A small number that no two living waves of a trace share: an index for a sink's state. */
    public int place() {
        return place(simd, slot);
    }

    public static int place(int simd, int slot) {
        return simd * 32 + slot;
    }
}
