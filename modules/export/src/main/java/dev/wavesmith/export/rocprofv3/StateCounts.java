package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.WaveState;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * {@code wstatesN.json}: how many waves are in a state, at each time at which one enters or leaves it. The changes are
 * summed by cycle, so memory grows with a dispatch's length and not with its waves. Thread-safe.
 */
final class StateCounts {
    private static final int PAGE_SHIFT = 10;
    private static final int PAGE = 1 << PAGE_SHIFT;
    private static final int STATES = WaveState.values().length;

    /** A cell for each cycle and state: twice the change, plus 1 if anything happened. */
    private final TreeMap<Long, short[]> pages = new TreeMap<>();

    private long lastNumber = Long.MIN_VALUE;
    private short[] lastPage = new short[0];

    /** Adds runs that start at {@code start}, and returns when they end. */
    synchronized long add(States runs, long start) {
        long time = start;
        for (int i = 0; i < runs.size(); i++) {
            change(runs.state(i), time, 1);
            time += runs.cycles(i);
            change(runs.state(i), time, -1);
        }
        return time;
    }

    private void change(WaveState state, long time, int waves) {
        if (time >> PAGE_SHIFT != lastNumber) {
            lastNumber = time >> PAGE_SHIFT;
            lastPage = pages.computeIfAbsent(lastNumber, _ -> new short[STATES * PAGE]);
        }
        int cell = state.ordinal() * PAGE + (int) (time & (PAGE - 1));
        lastPage[cell] = (short) ((lastPage[cell] + 2 * waves) | 1);
    }

    synchronized void write(Path folder) {
        if (pages.isEmpty()) return;
        for (WaveState state : WaveState.values()) {
            String name = "wstates" + state.code() + ".json";
            TextFile.write(folder.resolve(name), out -> {
                writeSeries(
                        state, true, out.append("{\"name\":").appendJson(name).append(",\"time\":["));
                writeSeries(state, false, out.append("],\"state\":["));
                out.append("]}");
            });
        }
    }

    private void writeSeries(WaveState state, boolean ofTimes, TextBuffer out) {
        long waves = 0;
        boolean isFirst = true;
        for (Map.Entry<Long, short[]> page : pages.entrySet()) {
            short[] cells = page.getValue();
            for (int cycle = 0; cycle < PAGE; cycle++) {
                int cell = cells[state.ordinal() * PAGE + cycle];
                if (cell == 0) continue;
                waves += cell >> 1;
                if (!isFirst) out.append(',');
                out.append(ofTimes ? (page.getKey() << PAGE_SHIFT) + cycle : waves);
                isFirst = false;
            }
        }
    }
}
