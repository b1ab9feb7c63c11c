/**
 * What instructions cost on each target. The figures stand in {@code parameters.txt} and {@code matrix.txt}, each with
 * its {@link dev.wavesmith.timing.Source source}; the scheduler, the trace analyses and the cycle model all read them
 * through {@link dev.wavesmith.timing.Timings}. All times are shader clock cycles.
 *
 * {@snippet :
 * Timings timings = Timings.of(Target.GFX942);
 * Cost cost = timings.cost(instruction);
 * int coIssueWindow = cost.busy() - cost.blocksValu();
 * int hidden = timings.get(Parameter.LDS_LATENCY);
 * }
 */
package dev.wavesmith.timing;
