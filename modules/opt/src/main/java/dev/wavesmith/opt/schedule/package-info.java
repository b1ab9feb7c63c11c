/**
 * Reorders the instructions between two boundaries, and never renames a register. {@link
 * dev.wavesmith.opt.schedule.Regions} cuts a kernel up and builds each piece's {@link
 * dev.wavesmith.opt.schedule.Dependences}; any order that keeps to those edges computes the same. {@link
 * dev.wavesmith.opt.schedule.Scheduler} is one way to choose among them:
 *
 * {@snippet :
 * Kernel scheduled = Regions.reorder(kernel, context, Boundary.Rules.PIPELINE, graph -> Scheduler.improve(graph));
 * }
 *
 * <p>A new order needs its waits and hazard guards worked out again.
 */
package dev.wavesmith.opt.schedule;
