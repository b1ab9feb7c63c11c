package dev.wavesmith.iree.report;

/** A running mean and sample standard deviation, by Welford's method. */
final class Spread {
    private double count;
    private double mean;
    private double squares;

    void add(double value) {
        double step = value - mean;
        count++;
        mean += step / count;
        squares += step * (value - mean);
    }

    double mean() {
        return mean;
    }

    double deviation() {
        return count > 1 && squares > 0 ? Math.sqrt(squares / (count - 1)) : 0;
    }
}
