package dev.wavesmith.sqtt;

/** What a wave is doing. */
public enum WaveState {
    IDLE,
    EXEC,
    /** In a wait, a nop or a barrier. */
    WAIT,
    /** Ready, but held up by a unit or a dependency. */
    STALL;

    private static final WaveState[] ALL = values();

    private final int code = ordinal() + 1;

    public static WaveState of(int code) {
        return ALL[code - 1];
    }

    /** The number in rocprofv3's files. */
    public int code() {
        return code;
    }
}
