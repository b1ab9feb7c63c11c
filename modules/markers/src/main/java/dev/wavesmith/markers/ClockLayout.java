package dev.wavesmith.markers;

/** On gfx12, a marker's top {@code bits} bits may hold the shader clock from its bit {@code shift} upwards. */
public record ClockLayout(int bits, int shift) {
    public static final ClockLayout NONE = new ClockLayout(0, 0);
    public static final int MOST_BITS = MarkerWord.ID_BITS - 1;

    /** Whether an id keeps a bit, and the window lies in the clock's low word. */
    public boolean isValid() {
        return bits >= 0 && bits <= MOST_BITS && shift >= 0 && shift <= Integer.SIZE - bits;
    }

    public boolean isPacked() {
        return bits != 0;
    }

    public int largestId() {
        return (1 << (MarkerWord.ID_BITS - bits)) - 1;
    }

    /** The place of the clock's lowest bit in a word. */
    public int position() {
        return Integer.SIZE - bits;
    }

    public int strip(int word) {
        return word << bits >>> bits;
    }

    /** The clock's window as the wave read it, in cycles. */
    public long sampledCycles(int word) {
        return Integer.toUnsignedLong(word) >>> position() << shift;
    }

    /** Reduces a difference of times to the signed range of the window, since the clock wraps there. */
    public long wrap(long cycles) {
        int unused = Long.SIZE - bits - shift;
        return cycles << unused >> unused;
    }

    /** The most cycles that can pass without the window changing. */
    public long slack() {
        return (1L << shift) - 1;
    }
}
