/**
 * Says why a kernel is slow. The figures come from {@link dev.wavesmith.analysis.replay}; this package draws the
 * conclusions and words them.
 *
 * {@snippet :
 * for (KernelRun run : Replay.of(Capture.open(Path.of("out"))).kernels()) {
 *     for (Finding finding : Findings.of(run)) System.out.println(finding.title() + ": " + finding.nextStep());
 * }
 * }
 */
package dev.wavesmith.analysis.explain;
