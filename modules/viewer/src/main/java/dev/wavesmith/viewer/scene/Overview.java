package dev.wavesmith.viewer.scene;

import dev.wavesmith.viewer.timeline.Timeline;
import java.util.List;

/**
 * The first thing that the page reads of a scene.
 *
 * @param facts a few words each, such as the target
 * @param warnings what was lost or not understood, which bears on every total
 * @param cycles of all traced waves: what shares are shares of
 * @param waves how many waves each trace has
 * @param documents the names of the scene's other documents
 */
public record Overview(
        String title,
        List<String> facts,
        boolean synthetic,
        List<String> warnings,
        List<Report> reports,
        long cycles,
        List<Long> waves,
        List<String> documents,
        Timeline.Outline timeline) {
    /** What {@code explain} says of one kernel or bundle. */
    public record Report(String subject, List<Finding> findings, List<Section> sections) {}

    /** {@code gain} bounds what acting on it could save. */
    public record Finding(String title, String gain, String evidence, String nextStep, Link link) {}

    /** A short table of figures. {@code columns} says what their values are. */
    public record Section(String title, String columns, List<Figure> figures) {}

    /**
     * One line of a section.
     *
     * @param share from 0 to 1, for a bar
     * @param color the name of one of the page's colours
     */
    public record Figure(String name, String value, double share, String color, Link link) {
        static Figure plain(String name, String value, Link link) {
            return new Figure(name, value, 0, "", link);
        }
    }
}
