/**
 * Replays each traced wave along its real path, and gives every cycle of its life one {@link
 * dev.wavesmith.analysis.replay.Cause}. {@code explain} and {@code diff} both read the result.
 *
 * {@snippet :
 * for (KernelRun run : Replay.of(Capture.open(Path.of("out"))).kernels()) {
 *     for (Region region : run.regions()) System.out.println(region.name() + " " + region.cycles().exposed());
 *     for (WaitLink link : run.links()) System.out.println(link.operation().text() + " " + link.cycles());
 * }
 * }
 *
 * <p>What a wave's stall means depends on what the other waves did meanwhile, and their records may arrive later. So
 * each part of a wave is read twice. When it arrives, it marks its SIMD's {@code Timeline} and joins its barriers'
 * {@code Meeting}s. It then waits in a queue of bounded size, and on leaving it is charged by its {@code WaveReplay}.
 */
package dev.wavesmith.analysis.replay;
