package dev.wavesmith.analysis.hotspots;

import java.util.List;

/**
 * A kernel's cycles, summed over its traced waves.
 *
 * @param issuing instructions issuing or, from gfx10 on, executing
 * @param waiting in waits, nops and barriers
 * @param stalled held up before an instruction could issue
 * @param idle between instructions
 * @param draining in {@code s_endpgm}, where a wave stays until its stores are done
 */
public record Budget(long issuing, long waiting, long stalled, long idle, long draining) {
    static Budget of(List<Spot> spots) {
        long issuing = 0;
        long waiting = 0;
        long stalled = 0;
        long idle = 0;
        long draining = 0;
        for (Spot spot : spots) {
            Cost cost = spot.cost();
            idle += cost.idle();
            if (spot.isDrain()) {
                draining += cost.latency();
            } else if (spot.isWait()) {
                waiting += cost.latency();
            } else {
                stalled += cost.stall();
                issuing += cost.latency() - cost.stall();
            }
        }
        return new Budget(issuing, waiting, stalled, idle, draining);
    }

    public long total() {
        return issuing + waiting + stalled + idle + draining;
    }
}
