package dev.wavesmith.sqtt.token;

/** Reads the TIMESTAMP tokens of gfx10 and later, which hold either a long step in time or the realtime clock. */
public final class Timestamps {
    static final int GFX10_STEP = 1;
    static final int GFX10_REALTIME = 2;

    /** About two hours. A longer step is damage, and would throw all later times off. */
    private static final long LONGEST_STEP = 1L << 44;

    private final boolean hasKind;
    private final Bits kind;
    private final Bits realtime;
    private final Bits lost;
    private final Bits stamp;

    public Timestamps(TokenFormat format) {
        Layout layout = format.layout(TokenType.TIMESTAMP);
        hasKind = layout.has(Field.KIND);
        kind = layout.bits(Field.KIND);
        realtime = layout.bits(Field.REALTIME);
        lost = layout.bits(Field.LOST);
        // Those of gfx9 are absolute, and Gfx9Clock reads them.
        stamp = format.family() == Family.GFX9 ? Bits.ABSENT : layout.bits(Field.STAMP);
    }

    long step(long word) {
        return isDamaged(word) ? 0 : statedStep(word);
    }

    public boolean isDamaged(long word) {
        return statedStep(word) > LONGEST_STEP;
    }

    private long statedStep(long word) {
        boolean isStep = hasKind ? kind.of(word) == GFX10_STEP : !realtime.isSet(word);
        return isStep ? stamp.longOf(word) : 0;
    }

    /** The realtime clock, or 0 if the token is no sample of it. */
    public long realtime(long word) {
        boolean isSample = hasKind ? kind.of(word) == GFX10_REALTIME : realtime.isSet(word) && !lost.isSet(word);
        return isSample ? stamp.longOf(word) : 0;
    }

    public boolean followsLoss(long word) {
        return lost.isSet(word) && !realtime.isSet(word);
    }
}
