/**
 * IREE's two profile tools. {@link dev.wavesmith.iree.IreeProfile} takes the arguments of {@code iree-profile} and
 * prints the reports of {@link dev.wavesmith.iree.report}; {@link dev.wavesmith.iree.IreeRender} takes those of {@code
 * iree-profile-render} and writes a Perfetto trace with {@link dev.wavesmith.iree.render}.
 *
 * {@snippet :
 * int status = IreeProfile.run(List.of("dispatch", "--format=jsonl", "run.ireeprof"), streams);
 * }
 */
package dev.wavesmith.iree;
