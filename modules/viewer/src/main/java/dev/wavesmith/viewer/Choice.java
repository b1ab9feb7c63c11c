package dev.wavesmith.viewer;

import dev.wavesmith.viewer.scene.Scene;
import dev.wavesmith.viewer.scene.Summary;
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

    static Choice comparison(String name, Supplier<Scene> scene) {
        return new Choice(new Entry(-1, name, "", 0), scene, () -> Summary.NONE);
    }
}
