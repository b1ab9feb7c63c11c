/**
 * What instructions cost. {@link dev.wavesmith.timing.Timings} is a small table for each generation, and {@link
 * dev.wavesmith.timing.Timeline} issues one wave's instructions against it, to tell a better order from a worse one.
 *
 * {@snippet :
 * Timeline timeline = new Timeline(Timings.of(target));
 * for (Instruction instruction : block) timeline.issue(instruction);
 * long cycles = timeline.now();
 * }
 */
package dev.wavesmith.timing;
