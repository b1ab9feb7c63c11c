/**
 * Turns an {@code ireeperf-jsonl} export into the Perfetto trace that IREE's renderer makes of it, byte for byte.
 *
 * <p>The export stays in its file. {@link dev.wavesmith.iree.render.Timeline} reads it once, and keeps of each event
 * only its time, its track and its line. {@link dev.wavesmith.iree.render.Renderer} sorts these marks, and all threads
 * then encode them, reading each one's line again for its name and annotations.
 */
package dev.wavesmith.iree.render;
