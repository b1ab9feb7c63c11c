package dev.wavesmith.viewer.scene;

import dev.wavesmith.viewer.timeline.DispatchTracks;
import dev.wavesmith.viewer.timeline.DispatchTracks.WaveId;
import dev.wavesmith.viewer.timeline.SpillFile;
import dev.wavesmith.viewer.timeline.Timeline;
import dev.wavesmith.viewer.timeline.WavePage;
import dev.wavesmith.viewer.timeline.Window;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A dispatch or a bundle, read and ready to be looked at.
 *
 * @param documents all that is not part of the timeline, by name
 * @param tracks the waves, if it is a dispatch
 * @param file holds the timeline until the scene is closed
 */
public record Scene(
        Summary summary,
        Timeline timeline,
        SequencedMap<String, Supplier<Object>> documents,
        @Nullable DispatchTracks tracks,
        SpillFile file)
        implements AutoCloseable {
    /** Gives {@code reader} a file for the scene's timeline, and closes that if it fails. */
    static Scene read(Function<SpillFile, Scene> reader) {
        SpillFile file = new SpillFile();
        boolean done = false;
        try {
            Scene scene = reader.apply(file);
            done = true;
            return scene;
        } finally {
            if (!done) file.close();
        }
    }

    public Optional<Timeline.Tile> tile(long group, Window window) {
        if (group >= timeline.groups().size() || !window.isValid()) return Optional.empty();
        return Optional.of(timeline.groups().get((int) group).tile(window));
    }

    public Optional<WavePage> wave(WaveId wave, int page) {
        return tracks == null ? Optional.empty() : tracks.wave(wave, page);
    }

    @Override
    public void close() {
        file.close();
    }
}
