package dev.wavesmith.analysis.replay;

import dev.wavesmith.capture.Trace;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.sqtt.Wave;
import java.util.Arrays;

/** The time before which no more records of a trace will arrive. */
final class Horizon {
    private static final long NONE = Long.MAX_VALUE;
    private static final int UNITS = 256;

    /** A decoded folder gives whole waves, in the order in which they began. */
    private final boolean wholeWaves;

    /** By unit and place, the start of a wave of which nothing has arrived yet. Which unit is traced shows later. */
    private final long[][] launched = new long[UNITS][];

    /** By place, how far the records of a living wave reach. */
    private final long[] reached = none();

    private int tracedUnit;
    private int tracedSimds;
    private long latestBegin;

    Horizon(Trace trace) {
        this.wholeWaves = trace.raw().isEmpty();
        // Later generations trace one SIMD, and which one shows with its first wave.
        this.tracedSimds = trace.family().generation() == Generation.GFX9 ? -1 : 0;
    }

    void launch(int cu, int simd, int slot, long time) {
        launchedOn(cu)[Wave.place(simd, slot) & (Wave.PLACES - 1)] = time;
    }

    void begin(Wave wave) {
        tracedUnit = wave.cu();
        tracedSimds |= 1 << wave.simd();
        latestBegin = wave.begin();
        long[] starts = launchedOn(wave.cu());
        if (starts[wave.place()] <= wave.begin()) starts[wave.place()] = NONE;
    }

    void reach(Wave wave, long time) {
        reached[wave.place()] = time;
    }

    void end(Wave wave) {
        reached[wave.place()] = NONE;
    }

    long time() {
        if (wholeWaves) return latestBegin;
        long[] starts = launchedOn(tracedUnit);
        long time = NONE;
        for (int place = 0; place < Wave.PLACES; place++) {
            if (((tracedSimds >> (place / Wave.place(1, 0))) & 1) != 0)
                time = Math.min(time, Math.min(starts[place], reached[place]));
        }
        return time;
    }

    private long[] launchedOn(int cu) {
        int unit = cu & (UNITS - 1);
        if (launched[unit] == null) launched[unit] = none();
        return launched[unit];
    }

    private static long[] none() {
        long[] times = new long[Wave.PLACES];
        Arrays.fill(times, NONE);
        return times;
    }
}
