package dev.wavesmith.markers;

/** A marker's word: {@code id << 2 | enter << 1 | exit}. With both flags, the exit comes first. */
public final class MarkerWord {
    /** Closes the innermost region. Alone it is the whole word, since an exit needs no id. */
    public static final int EXIT = 1;
    /** Opens the region that the id names. */
    public static final int ENTER = 2;
    /** The flags of a point: it opens and closes nothing. */
    public static final int POINT = 0;

    public static final int FLAG_BITS = 2;
    public static final int ID_BITS = Integer.SIZE - FLAG_BITS;
    /** The trace keeps only this much of {@code s_ttracedata_imm}'s operand. */
    public static final int SHORT_FORM_MASK = 0xFF;

    private MarkerWord() {}

    public static int of(int id, int flags) {
        return id << FLAG_BITS | flags;
    }

    public static int id(int word) {
        return word >>> FLAG_BITS;
    }

    public static boolean enters(int word) {
        return (word & ENTER) != 0;
    }

    public static boolean exits(int word) {
        return (word & EXIT) != 0;
    }

    public static boolean fitsShortForm(int word) {
        return (word & ~SHORT_FORM_MASK) == 0;
    }
}
