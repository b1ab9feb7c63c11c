package dev.wavesmith.sqtt.token;

/** Where a field lies in a token's word. A field that a token lacks reads as zero. */
public record Bits(int low, long mask) {
    static final Bits ABSENT = new Bits(0, 0);

    static Bits range(int high, int low) {
        return new Bits(low, -1L >>> (63 - high + low));
    }

    public int of(long word) {
        return (int) longOf(word);
    }

    public long longOf(long word) {
        return word >>> low & mask;
    }

    public boolean isSet(long word) {
        return longOf(word) != 0;
    }

    /** Puts {@code value} in its place in an otherwise empty word. */
    public long holding(long value) {
        if ((value & ~mask) != 0) throw new IllegalArgumentException(value + " does not fit in " + this);
        return value << low;
    }
}
