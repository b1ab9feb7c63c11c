/**
 * Says whether a change helped, and where. Kernels, loops, instructions and source lines are paired by what they do,
 * since addresses, registers and order change with every build.
 *
 * {@snippet :
 * Diff diff = Diff.of(Replay.of(before), Replay.of(after), Scaling.WORK);
 * for (KernelDiff kernel : diff.kernels()) {
 *     System.out.println(kernel.verdict() + " " + kernel.change());
 *     for (InstructionPair pair : kernel.instructions()) System.out.println(pair.instruction() + " " + pair.change().cycles());
 * }
 * }
 */
package dev.wavesmith.analysis.diff;
