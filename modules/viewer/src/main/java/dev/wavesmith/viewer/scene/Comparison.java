package dev.wavesmith.viewer.scene;

import dev.wavesmith.viewer.timeline.Activity;
import dev.wavesmith.viewer.timeline.Timeline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Two runs side by side.
 *
 * @param measure what the values are
 * @param legend how to read them
 */
public record Comparison(String measure, String legend, List<Pair> rows) {
    /**
     * One thing in both runs, or in only one; or with neither side a heading.
     *
     * @param change what the after side costs more
     * @param note the heading, or why it changed
     */
    public record Pair(@Nullable Side before, @Nullable Side after, double change, String changeText, String note) {
        static Pair heading(String name) {
            return new Pair(null, null, 0, "", name);
        }
    }

    /**
     * An instruction or a function in one run.
     *
     * @param place its address, or its number of dispatches
     * @param activity an ordinal of {@link Activity}, or -1 for a function
     * @param link to it, in its own run's scene
     */
    public record Side(String text, String place, int activity, double value, String valueText, Link link) {}

    Scene scene(String title, boolean synthetic, List<String> warnings, List<Overview.Report> reports) {
        Timeline none = new Timeline("cycles", 0, 0, List.of());
        Overview overview = new Overview(
                title, List.of(), synthetic, warnings, reports, 0, List.of(), List.of("comparison"), none.outline());
        SequencedMap<String, Supplier<Object>> documents = new LinkedHashMap<>();
        documents.put("overview", () -> overview);
        documents.put("comparison", () -> this);
        return Scene.read(file -> new Scene(Summary.NONE, none, documents, null, file));
    }
}
