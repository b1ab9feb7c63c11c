package dev.wavesmith.viewer.scene;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.capture.KernelFilter;
import java.util.List;

/** The costliest kernel, and the waves and cycles of all. */
public record Summary(String kernel, long waves, long cycles) {
    public static final Summary NONE = new Summary("", 0, 0);

    public static Summary of(Hotspots hotspots) {
        List<KernelProfile> kernels = hotspots.kernels();
        return new Summary(
                kernels.isEmpty()
                        ? ""
                        : KernelFilter.shortName(kernels.getFirst().name()),
                kernels.stream().mapToLong(KernelProfile::waves).sum(),
                kernels.stream().mapToLong(kernel -> kernel.budget().total()).sum());
    }
}
