package dev.wavesmith.analysis.diff;

import dev.wavesmith.analysis.replay.KernelRun;
import dev.wavesmith.base.Distribution;

/**
 * How much a kernel's time varies with nothing changed: half the range of the middle half, as a share of the median.
 *
 * @param betweenDispatches whether it is that of the dispatches' means, and not that of single waves
 */
public record Spread(double before, double after, boolean betweenDispatches) {
    private static final int FEWEST_DISPATCHES = 3;

    /** Two runs of a GPU never agree more closely than this, however alike the waves of one run are. */
    private static final double LEAST = 0.005;

    static Spread of(KernelRun before, KernelRun after) {
        return Math.min(before.dispatches().size(), after.dispatches().size()) >= FEWEST_DISPATCHES
                ? new Spread(ofDispatches(before), ofDispatches(after), true)
                : new Spread(ofWaves(before), ofWaves(after), false);
    }

    /** A change of up to this share is no change. */
    public double limit() {
        return Math.max(LEAST, Math.max(before, after));
    }

    private static double ofWaves(KernelRun run) {
        Distribution lives = run.waves().lives();
        return share((double) (lives.quantile(0.75) - lives.quantile(0.25)), (double) lives.median());
    }

    private static double ofDispatches(KernelRun run) {
        double[] means = run.dispatches().stream()
                .mapToDouble(dispatch -> (double) dispatch.cycles() / dispatch.waves())
                .sorted()
                .toArray();
        int quarter = (means.length - 1) / 4;
        return share(means[means.length - 1 - quarter] - means[quarter], means[means.length / 2]);
    }

    private static double share(double middleHalf, double median) {
        return median == 0 ? 0 : middleHalf / 2 / median;
    }
}
