package dev.wavesmith.timing.model;

import java.util.IntSummaryStatistics;
import java.util.List;

/** When one wave, modelled or traced, passed through each block on its way. Do not change the arrays. */
public final class Timeline {
    private final int[] blocks;
    private final long start;
    private final long[] ends;

    /**
     * @param start when its first instruction issued
     * @param ends when the last instruction of each of {@code blocks} issued, or if it is a wait, ended
     */
    public Timeline(int[] blocks, long start, long[] ends) {
        this.blocks = blocks;
        this.start = start;
        this.ends = ends;
    }

    /** The range of the blocks on some routes. */
    public static IntSummaryStatistics reached(List<int[]> routes) {
        IntSummaryStatistics blocks = new IntSummaryStatistics();
        for (int[] route : routes) {
            for (int block : route) blocks.accept(block);
        }
        return blocks;
    }

    public int[] blocks() {
        return blocks;
    }

    /** The time of the steps from {@code from} up to {@code to}, with any stall of their first instruction. */
    public long cycles(int from, int to) {
        return before(to) - before(from);
    }

    public long cycles() {
        return end() - start;
    }

    public long end() {
        return before(blocks.length);
    }

    /** When the wave was done with the steps before this one. */
    public long before(int step) {
        return step == 0 ? start : ends[step - 1];
    }
}
