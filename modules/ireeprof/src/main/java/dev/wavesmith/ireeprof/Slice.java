package dev.wavesmith.ireeprof;

import java.util.BitSet;

/**
 * A stretch of a bundle that one thread can read by itself.
 *
 * @param frames which of the frames from {@code firstFrame} to {@code lastFrame} belong to it
 * @param start the position of a frame, or of a record within the first frame
 * @param end the position just after the last record
 */
public record Slice(BitSet frames, int firstFrame, int lastFrame, long start, long end) {}
