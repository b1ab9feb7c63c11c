package dev.wavesmith.viewer;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.analysis.hotspots.KernelProfile;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.viewer.scene.Scene;
import java.util.List;
import java.util.function.Supplier;

/** A scene that the picker offers. Both suppliers decode it; that of the summary is the quicker. */
public record Choice(Entry entry, Supplier<Scene> scene, Supplier<Summary> summary) {
    /**
     * What is known without decoding.
     *
     * @param side the index of its subject, or -1 if it compares the two
     * @param origin tells apart dispatches of the same number
     */
    public record Entry(int side, String name, String origin, long bytes) {}

    /** The costliest kernel, and the waves and cycles of all. */
    public record Summary(String kernel, long waves, long cycles) {
        static final Summary NONE = new Summary("", 0, 0);

        static Summary of(Hotspots hotspots) {
            List<KernelProfile> kernels = hotspots.kernels();
            return new Summary(
                    kernels.isEmpty()
                            ? ""
                            : KernelFilter.shortName(kernels.getFirst().name()),
                    kernels.stream().mapToLong(KernelProfile::waves).sum(),
                    kernels.stream()
                            .mapToLong(kernel -> kernel.budget().total())
                            .sum());
        }
    }

    static Choice comparison(String name, Supplier<Scene> scene) {
        return new Choice(new Entry(-1, name, "", 0), scene, () -> Summary.NONE);
    }
}
