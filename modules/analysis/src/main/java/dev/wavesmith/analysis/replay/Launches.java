package dev.wavesmith.analysis.replay;

import dev.wavesmith.isa.Resources;
import java.util.Arrays;

/**
 * How a kernel's waves filled the traced shader engines, on all their compute units.
 *
 * @param count one for each launch and engine
 * @param peakWaves the most waves that each one had at once, summed
 * @param cycles from each one's first wave to its last
 * @param tailCycles the end of that time, in which an engine held fewer than half of the waves that it once had
 * @param tailLoss how much sooner the launches would have ended if the tails' work had run at the peak's width
 * @param mostPerSimd the most waves that one SIMD held at once
 * @param laterWaves those that started after another had ended
 */
public record Launches(
        long count,
        long waves,
        long peakWaves,
        long cycles,
        long tailCycles,
        long tailLoss,
        int mostPerSimd,
        long laterWaves) {
    static final Launches NONE = new Launches(0, 0, 0, 0, 0, 0, 0, 0);

    /** How many times over the waves fill the engines. */
    public double rounds() {
        return (double) waves / Math.max(peakWaves, 1);
    }

    Launches plus(Launches other) {
        return new Launches(
                count + other.count,
                waves + other.waves,
                peakWaves + other.peakWaves,
                cycles + other.cycles,
                tailCycles + other.tailCycles,
                tailLoss + other.tailLoss,
                Math.max(mostPerSimd, other.mostPerSimd),
                laterWaves + other.laterWaves);
    }

    /** Follows the starts and ends of one kernel's waves on one engine. */
    static final class Follower {
        private static final int UNITS = 256;

        private final byte[] bySimd = new byte[UNITS * Resources.SIMDS];
        private Launches done = NONE;
        private long first;
        private long now;
        private long waves;
        private long laterWaves;
        private int living;
        private int peak;
        private int mostPerSimd;
        private long tailStart;
        private long tailWaveCycles;

        void follow(long time, int cu, int simd, boolean start) {
            if (time < now && living == 0) close();
            if (waves == 0) first = now = time;
            tailWaveCycles += living * Math.max(time - now, 0);
            now = Math.max(now, time);
            if (2 * living >= peak) {
                tailStart = now;
                tailWaveCycles = 0;
            }
            int at = (cu & (UNITS - 1)) * Resources.SIMDS + simd % Resources.SIMDS;
            if (start) {
                if (waves++ > living) laterWaves++;
                peak = Math.max(peak, ++living);
                mostPerSimd = Math.max(mostPerSimd, ++bySimd[at]);
            } else if (bySimd[at] > 0) {
                living--;
                bySimd[at]--;
            }
        }

        /** The kernel is launched again. */
        void relaunch() {
            if (living == 0) close();
        }

        Launches finish() {
            close();
            return done;
        }

        private void close() {
            if (waves == 0) return;
            long tail = now - tailStart;
            done = done.plus(new Launches(
                    1, waves, peak, now - first, tail, tail - tailWaveCycles / peak, mostPerSimd, laterWaves));
            if (living > 0) Arrays.fill(bySimd, (byte) 0);
            waves = laterWaves = living = peak = 0;
        }
    }
}
