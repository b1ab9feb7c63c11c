/**
 * Finds a kernel's missing waits and hazards on all its paths, and the waits and nops that are stronger than needed.
 *
 * {@snippet :
 * for (Finding finding : Checker.faults(kernel)) {
 *     System.err.println(finding.instruction().location() + ": " + finding.message());
 * }
 * }
 *
 * <p>The rules are data in {@link dev.wavesmith.isa.waits} and {@link dev.wavesmith.isa.hazards}, and two engines read
 * them. {@code WaitCheck} carries what is in flight forwards through the kernel until nothing changes. {@code
 * HazardCheck} looks back a short way from each instruction. Both run on {@code Paths}: the kernel's blocks, with a copy
 * of each local routine for each call of it.
 */
package dev.wavesmith.check;
