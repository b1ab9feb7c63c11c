package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Layout;
import dev.wavesmith.sqtt.token.TokenType;

/**
 * gfx9's performance counters. The hardware sends nothing while a unit is idle, so a sample of zeros is added at the
 * end of each gap and after the last sample, as rocprofv3 does; a chart would otherwise hold the value.
 */
final class PerfSamples {
    private static final int CUS = 16;
    private static final int BANKS = 4;
    /** The units are read one after the other. */
    private static final int CYCLES_PER_CU = 4;

    private final TraceSink sink;
    private final long[] lastTimes = new long[CUS * BANKS];

    PerfSamples(TraceSink sink) {
        this.sink = sink;
    }

    void accept(long word, long tokenTime, int interval) {
        Layout layout = Family.GFX9.format().layout(TokenType.PERF);
        if (layout.bits(Field.ARRAY).isSet(word)) return;
        int cu = layout.bits(Field.CU).of(word);
        int bank = layout.bits(Field.BANK).of(word);
        long time = tokenTime - (long) CYCLES_PER_CU * cu;
        int series = cu * BANKS + bank;
        if (time > lastTimes[series] + interval) addZeros(series, time, interval);
        lastTimes[series] = time;
        sink.perf(
                time,
                cu,
                bank,
                layout.bits(Field.C0).of(word),
                layout.bits(Field.C1).of(word),
                layout.bits(Field.C2).of(word),
                layout.bits(Field.C3).of(word));
    }

    void finish(int interval) {
        for (int series = 0; series < lastTimes.length; series++)
            addZeros(series, lastTimes[series] + interval, interval);
    }

    private void addZeros(int series, long time, int interval) {
        if (interval == 0 || lastTimes[series] <= 0) return;
        sink.perf(time, series / BANKS, series % BANKS, 0, 0, 0, 0);
    }
}
