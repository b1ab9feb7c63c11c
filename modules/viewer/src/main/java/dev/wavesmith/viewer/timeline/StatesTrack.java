package dev.wavesmith.viewer.timeline;

import dev.wavesmith.base.LongList;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import dev.wavesmith.viewer.timeline.Timeline.Style;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** What the waves in many slots did, as shares of all those slots. */
record StatesTrack(List<Lane> lanes) implements Track {
    /** Columns of four cycles show all that there is to see in a sum over waves. */
    private static final int FINEST_LEVEL = 2;

    /** The row for these lanes, or none if there are none. */
    static List<Row> row(String name, List<Lane> lanes) {
        if (lanes.isEmpty()) return List.of();
        return List.of(new Row("", name, Style.STACK, lanes.size(), "waves", new StatesTrack(lanes)));
    }

    @Override
    public Slice.Shares slice(Window window) {
        long[][] cycles = new long[Activity.COUNT][Window.COLUMNS];
        for (Lane lane : lanes) {
            Sums[] edges = lane.sumsAcross(window);
            for (int activity = Activity.IDLE.ordinal(); activity < Activity.COUNT; activity++) {
                for (int column = 0; column < Window.COLUMNS; column++)
                    cycles[activity][column] += edges[column + 1].spent(activity) - edges[column].spent(activity);
            }
        }
        LongList activities = new LongList();
        ByteArrayOutputStream shares = new ByteArrayOutputStream();
        for (int activity = 0; activity < Activity.COUNT; activity++) {
            if (Arrays.stream(cycles[activity]).allMatch(spent -> spent == 0)) continue;
            activities.add(activity);
            for (long spent : cycles[activity]) shares.write(window.share((double) spent / lanes.size()));
        }
        boolean finest = window.level() <= FINEST_LEVEL || activities.size() == 0;
        return new Slice.Shares("shares", finest, activities.toArray(), shares.toByteArray());
    }
}
