/**
 * Shows that a rewritten kernel computes what the original does.
 *
 * {@snippet :
 * Comparison comparison = Equivalence.compare(original, rewritten, Lanes.MAY_SHARE);
 * if (comparison.verdict() != Verdict.SAME) comparison.discrepancies().forEach(d -> System.err.println(d.message()));
 * }
 *
 * <p>The blocks of the two kernels are paired along their branches. Each pair is run once on symbolic values, from the
 * same unknown state. It agrees if the same stores, other effects and branch happen on the same values, and if the
 * registers that the original goes on to use end up the same. By induction over any path, so do the kernels.
 *
 * <p>A value is a 64-bit hash of how it was computed, so comparing two takes one step and the whole check is linear.
 * The order of memory operations is part of that: an operation's hash takes in the earlier stores that may alias it.
 */
package dev.wavesmith.check.equivalence;
