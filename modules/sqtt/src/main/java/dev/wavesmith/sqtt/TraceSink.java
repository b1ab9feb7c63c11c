package dev.wavesmith.sqtt;

import java.util.Set;

/**
 * Receives one trace's records. Calls come one at a time and in the same order on every run, though not always on one
 * thread. Times are shader cycles.
 *
 * <p>A wave may be longer than memory, so it arrives in parts: {@link #waveBegan}, then {@link #instructions} and
 * {@link #states} any number of times, then {@link #waveEnded}. Parts of different waves interleave, and follow the
 * other records of their time. {@link Records} and {@link States} are used again after the call.
 */
public interface TraceSink {
    default Set<RecordKind> wants() {
        return Set.of(RecordKind.INSTRUCTIONS);
    }

    default void waveBegan(Wave wave) {}

    default void instructions(Wave wave, Records records) {}

    default void states(Wave wave, States states) {}

    default void waveEnded(Wave wave, WaveEnd end) {}

    /** A wave starts or ends anywhere on the shader engine. One whose start is not in the trace starts at time 0. */
    default void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {}

    /** Four of gfx9's performance counters: the first four in bank 0, the next four in bank 1. */
    default void perf(long time, int cu, int bank, int c0, int c1, int c2, int c3) {}

    /** A word from {@code s_ttracedata}. In {@code flags}, bit 0 marks the short form and bit 1 the trap handler. */
    default void shaderData(long time, int cu, int simd, int slot, int value, int flags) {}

    /** The realtime clock at a shader cycle. */
    default void realtime(long time, long clock) {}

    /** A memory instruction of the SIMD that shares its memory pipes with the traced one. */
    default void otherSimd(long time, int cu, Category category, int cycles) {}

    default void event(Event event) {}

    /**
     * A chance to do work that the sink has put off. Unlike the others, this call may overlap any other, itself
     * included, so the work does not hold up the next records. Not every source makes it.
     */
    default void catchUp() {}

    /** The last call with news of the trace. */
    default void finished(TraceReport report) {}
}
