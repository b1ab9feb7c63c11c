/**
 * Reads markers back from a capture: the time in each region, the values of data markers, and what address traces say
 * of coalescing and bank conflicts.
 *
 * {@snippet :
 * Regions regions = Regions.of(Capture.open(folder), new KernelFilter(Glob.ALL), threads);
 * for (RegionTally region : regions.kernels().getFirst().regions()) show(region.name(), region.percentile(50));
 * }
 *
 * <p>Every wave of a shader engine writes its markers into the trace, so times cover them all. Instructions are traced
 * on one unit only; each is charged to the stack of regions that was open in its wave. Nothing is kept for a single
 * marker, so memory does not grow with the capture.
 */
package dev.wavesmith.analysis.regions;
