/**
 * Reports on a capture, each in a package of its own.
 *
 * {@snippet :
 * Hotspots hotspots = Hotspots.of(Capture.open(Path.of("out")));
 * for (KernelProfile kernel : hotspots.kernels()) {
 *     for (Group line : Grouping.LINE.groups(kernel)) System.out.println(line.name() + " " + line.cost().latency());
 * }
 * }
 */
package dev.wavesmith.analysis;
