package dev.wavesmith.viewer.timeline;

import java.util.List;

/** The {@code index}th stretch of time that is 256 columns of 2^{@code level} ticks long. */
public record Window(int level, long index) {
    public static final int COLUMNS = 256;
    /** From here down, an instruction of four cycles is about a pixel wide or more. */
    private static final int INSTRUCTION_LEVEL = 3;
    /** Times must stay exact as JavaScript's numbers. */
    private static final int TIME_BITS = 53;

    private static final int TOP_LEVEL = TIME_BITS - Integer.numberOfTrailingZeros(COLUMNS);

    /** The smallest window that reaches from 0 past {@code end}. */
    public static Window covering(long end) {
        int level = 0;
        while (level < TOP_LEVEL && ((long) COLUMNS << level) <= end) level++;
        return new Window(level, 0);
    }

    public boolean isValid() {
        return level >= 0 && level <= TOP_LEVEL && index >= 0 && index < 1L << (TOP_LEVEL - level);
    }

    public long start() {
        return (index * COLUMNS) << level;
    }

    public long end() {
        return edge(COLUMNS);
    }

    public List<Window> halves() {
        return List.of(new Window(level - 1, 2 * index), new Window(level - 1, 2 * index + 1));
    }

    long columnWidth() {
        return 1L << level;
    }

    long edge(int column) {
        return start() + ((long) column << level);
    }

    /** The part of a column that these ticks fill, in 255ths. */
    byte share(double ticks) {
        return (byte) Math.round(255 * ticks / columnWidth());
    }

    /**
     * Whether instructions are sent one by one. This depends on the zoom and hardly on their number, so that all lanes
     * and all windows on a screen change their look together.
     */
    boolean showsInstructions(long records) {
        return level <= INSTRUCTION_LEVEL || records == 0;
    }

    /** Whether this many items may be sent one by one. The finest windows have nothing finer to refer to. */
    boolean fits(long items) {
        return items <= COLUMNS || level == 0;
    }
}
