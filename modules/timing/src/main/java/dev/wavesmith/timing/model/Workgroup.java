package dev.wavesmith.timing.model;

import java.util.ArrayList;
import java.util.List;

/** The waves of one work-group that run on the SIMD, and their barrier. A wave that has ended counts as arrived. */
final class Workgroup {
    private final int size;
    private final int barrierLatency;
    private final List<Wave> waiting = new ArrayList<>();
    private int living;
    private int arrived;
    private long lastArrival;
    private int openings;
    private long openedAt;
    private long drainsAt;

    Workgroup(int size, int barrierLatency) {
        this.size = size;
        this.barrierLatency = barrierLatency;
        this.living = size;
    }

    int size() {
        return size;
    }

    /** When the memory operations of the waves that have ended are done, and so their places are free. */
    long drainsAt() {
        return drainsAt;
    }

    boolean hasEnded() {
        return living == 0;
    }

    /** Returns the number of the opening that the wave must wait for. */
    int arrive(long time) {
        int awaited = openings + 1;
        arrived++;
        openIfAllCame(time);
        return awaited;
    }

    void await(Wave wave, int opening) {
        if (opening <= openings) wave.passBarrier(openedAt);
        else waiting.add(wave);
    }

    void leave(long time, long drained) {
        drainsAt = Math.max(drainsAt, Math.max(time, drained));
        living--;
        if (arrived > 0) openIfAllCame(time);
    }

    private void openIfAllCame(long time) {
        lastArrival = Math.max(lastArrival, time);
        if (arrived < living) return;
        arrived = 0;
        openings++;
        openedAt = lastArrival + barrierLatency;
        for (Wave wave : waiting) wave.passBarrier(openedAt);
        waiting.clear();
    }
}
