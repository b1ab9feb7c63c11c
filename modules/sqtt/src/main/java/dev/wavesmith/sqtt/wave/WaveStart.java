package dev.wavesmith.sqtt.wave;

/** Where and when a traced wave began. */
public record WaveStart(long number, int simd, int slot, long time, Origin origin) {
    /** How the trace shows a wave's beginning. */
    public enum Origin {
        /** It started, at its kernel's first instruction. */
        LAUNCH,
        /** Its context was restored. */
        RESTORE,
        /** Its start is not in the trace. */
        UNSEEN
    }
}
