package dev.wavesmith.viewer.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SequencedMap;

/**
 * The tracks of a dispatch or a bundle, on one axis of time.
 *
 * @param unit of time: "cycles", "ticks" or "ns"
 */
public record Timeline(String unit, long begin, long end, List<Group> groups) {
    /** The views of a timeline, in the order in which the page offers them. */
    public enum Tab {
        /** The strip above every view, which always shows the whole time. */
        OVERVIEW,
        WAVES,
        UNITS,
        REGIONS,
        OCCUPANCY,
        LAUNCHES,
        COUNTERS,
        QUEUES,
        MEMORY
    }

    /** How a track is drawn. */
    public enum Style {
        WAVE,
        UNIT,
        /** Shares of many waves, as a tall plot. */
        STACK,
        SPAN,
        /** Spans in a row too thin for names. */
        THIN,
        PLOT,
        /** A plot as a thin row, shaded by its value. */
        HEAT
    }

    /**
     * Tracks that are fetched together.
     *
     * @param trace the index of their trace in its dispatch, or -1
     * @param labels the names that their spans refer to
     */
    public record Group(Tab tab, String name, int trace, List<String> labels, List<Row> rows) {
        public Tile tile(Window window) {
            List<Slice> slices = new ArrayList<>();
            for (Row row : rows) slices.add(row.track.slice(window));
            return new Tile(slices.stream().allMatch(Slice::exact), slices);
        }
    }

    /**
     * A track and how to show it.
     *
     * @param section names the rows that stand together, such as a SIMD's
     * @param peak the value at the top of a plot
     * @param counts what a plot's values are of
     */
    public record Row(String section, String name, Style style, long peak, String counts, Track track) {
        public static Row of(String section, String name, Style style, Track track) {
            return new Row(section, name, style, 0, "", track);
        }

        public static Row plot(String name, String counts, SeriesTrack series) {
            return new Row("", name, Style.PLOT, series.peak(), counts, series);
        }

        /** Rows of one scale, so that their shades compare. */
        static List<Row> heat(String counts, SequencedMap<String, SeriesTrack> series) {
            long peak =
                    series.values().stream().mapToLong(SeriesTrack::peak).max().orElse(0);
            List<Row> rows = new ArrayList<>();
            series.forEach((name, track) -> rows.add(new Row("", name, Style.HEAT, peak, counts, track)));
            return rows;
        }
    }

    /** A group's tracks in one window. */
    public record Tile(boolean exact, List<Slice> slices) {}

    /** A timeline without its tracks' content. */
    public record Outline(String unit, long begin, long end, int topLevel, List<GroupOutline> groups) {}

    public record GroupOutline(Tab tab, String name, int trace, List<String> labels, List<RowOutline> rows) {}

    public record RowOutline(String section, String name, Style style, long peak, String counts) {}

    public Timeline {
        groups = groups.stream()
                .filter(group -> !group.rows.isEmpty())
                .sorted(Comparator.comparing(Group::tab))
                .toList();
    }

    /** The one window that holds everything. */
    public Window top() {
        return Window.covering(end);
    }

    public Outline outline() {
        List<GroupOutline> outlines = new ArrayList<>();
        for (Group group : groups) {
            List<RowOutline> rows = group.rows.stream()
                    .map(row -> new RowOutline(row.section, row.name, row.style, row.peak, row.counts))
                    .toList();
            outlines.add(new GroupOutline(group.tab, group.name, group.trace, group.labels, rows));
        }
        return new Outline(unit, begin, end, top().level(), outlines);
    }
}
