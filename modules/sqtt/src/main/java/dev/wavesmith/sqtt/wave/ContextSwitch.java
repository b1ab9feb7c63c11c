package dev.wavesmith.sqtt.wave;

/** From gfx10 on, a wave start whose count is no number of lanes announces a step of a context switch. */
public enum ContextSwitch {
    NONE,
    SAVE,
    RESTORE,
    OTHER;

    public static final int SAVE_COUNT = 66;
    public static final int RESTORE_COUNT = 68;

    private static final int LAST_COUNT = 89;

    public static ContextSwitch of(int count) {
        if (count < SAVE_COUNT || count > LAST_COUNT) return NONE;
        return switch (count) {
            case SAVE_COUNT, 67, 70, 71 -> SAVE;
            case RESTORE_COUNT, 69, 72, 73, 74, 75 -> RESTORE;
            default -> OTHER;
        };
    }
}
