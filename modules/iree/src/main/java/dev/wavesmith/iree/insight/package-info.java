/**
 * What {@code explain} and {@code diff} say about IREE profiles.
 *
 * <p>{@link dev.wavesmith.iree.insight.Spans} puts all timed work on one axis for each device, in order. One sweep
 * over it gives a {@link dev.wavesmith.iree.insight.DeviceProfile}: a budget in which each instant counts once, and the
 * times of each function. {@link dev.wavesmith.iree.insight.MemoryUse} follows the allocations.
 *
 * {@snippet :
 * BundleProfile before = BundleProfile.open(Path.of("before.ireeprof"), Glob.ALL);
 * BundleProfile after = BundleProfile.open(Path.of("after.ireeprof"), Glob.ALL);
 * before.findings().forEach(finding -> System.out.println(finding.title()));
 * double slowdown = new BundleDiff(before, after).change();
 * }
 */
package dev.wavesmith.iree.insight;
