package dev.wavesmith.analysis.hotspots;

import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Health;
import dev.wavesmith.capture.KernelFilter;
import java.util.List;

/**
 * The costs of a capture's kernels.
 *
 * @param kernels the costliest first
 */
public record Hotspots(List<KernelProfile> kernels, Health health) {
    public static Hotspots of(Capture capture) {
        return of(capture, new KernelFilter(Glob.ALL), Runtime.getRuntime().availableProcessors());
    }

    /** Throws an {@link InputException} if the capture has kernels, but none that {@code filter} wants. */
    public static Hotspots of(Capture capture, KernelFilter filter, int threads) {
        HotspotSums sums = new HotspotSums(filter);
        Health health = capture.decode(threads, sums::sinkFor).health();
        return sums.hotspots(capture.dispatches(), health);
    }
}
