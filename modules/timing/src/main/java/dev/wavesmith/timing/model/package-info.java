/**
 * The cycle model. It runs the waves of one SIMD instruction by instruction, and takes the compute unit's other SIMDs
 * to do the same, so that they only slow the memory pipes that they share.
 *
 * <p>A wave's next instruction is <em>ready</em> once the wave's turn has come, its operands have arrived and its wait
 * or barrier is satisfied. It <em>issues</em> once its unit has room. Of the waves that can issue first, the one with
 * the highest priority goes, and then the oldest. No values are computed: each wave follows a given list of blocks.
 *
 * {@snippet :
 * Program program = Program.of(kernel, Timings.of(kernel.target()), _ -> 0);
 * List<Timeline> waves = Simd.run(program, Launch.of(2, 1), Itinerary.rounds(new int[] {1, 2}, 10), null);
 * long cycles = waves.getLast().end();
 * }
 */
package dev.wavesmith.timing.model;
