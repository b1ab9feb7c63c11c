package dev.wavesmith.timing;

/** Where a figure comes from. */
public enum Source {
    /** Chosen so that the model matches real captures. */
    FITTED,
    DOCUMENTED,
    ASSUMED;

    /** The tables mark a figure with the first letter of its source. */
    static Source ofMark(char mark) {
        return switch (mark) {
            case 'f' -> FITTED;
            case 'd' -> DOCUMENTED;
            case 'a' -> ASSUMED;
            default -> throw new IllegalArgumentException("unknown source mark " + mark);
        };
    }
}
