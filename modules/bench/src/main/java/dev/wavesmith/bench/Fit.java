package dev.wavesmith.bench;

import static dev.wavesmith.timing.Parameter.BARRIER_LATENCY;
import static dev.wavesmith.timing.Parameter.BRANCH_CYCLES;
import static dev.wavesmith.timing.Parameter.CONDITION_DELAY;
import static dev.wavesmith.timing.Parameter.IMMEDIATE_CYCLES;
import static dev.wavesmith.timing.Parameter.LAUNCH_CYCLES;
import static dev.wavesmith.timing.Parameter.LDS_LATENCY;
import static dev.wavesmith.timing.Parameter.LDS_QUEUE;
import static dev.wavesmith.timing.Parameter.SMEM_LATENCY;
import static dev.wavesmith.timing.Parameter.TRANSCENDENTAL_CYCLES;
import static dev.wavesmith.timing.Parameter.VALU_BACKLOG;
import static dev.wavesmith.timing.Parameter.VALU_TO_MEMORY;
import static dev.wavesmith.timing.Parameter.VALU_TO_SCALAR;
import static dev.wavesmith.timing.Parameter.VMEM_LATENCY;
import static dev.wavesmith.timing.Parameter.VMEM_QUEUE;

import dev.wavesmith.analysis.predict.TracedWave;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Source;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.predict.Profile;
import dev.wavesmith.timing.predict.Run;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;

/**
 * Fits the figures that the table marks as fitted to some real kernels, one figure at a time. It starts from the middle
 * of each range, and never from the table, whose figures have seen every kernel.
 *
 * <p>The aim is the median time from each instruction to the next, which cache misses hardly move; fitting to whole
 * loops would let the pipeline's figures stand in for slow memory. What one wave feels is fitted with a wave that runs
 * alone, and then what waves share with all of them and the traced latencies.
 */
final class Fit {
    private record Range(Parameter parameter, int lowest, int highest) {}

    private static final List<Range> OF_ONE_WAVE = List.of(
            new Range(IMMEDIATE_CYCLES, 1, 16),
            new Range(TRANSCENDENTAL_CYCLES, 4, 32),
            new Range(VALU_TO_MEMORY, 4, 64),
            new Range(VALU_TO_SCALAR, 4, 64),
            new Range(CONDITION_DELAY, 1, 32),
            new Range(BRANCH_CYCLES, 2, 64),
            new Range(VALU_BACKLOG, 2, 128),
            new Range(SMEM_LATENCY, 16, 256),
            new Range(LDS_LATENCY, 16, 256),
            new Range(VMEM_LATENCY, 128, 2048));
    private static final List<Range> SHARED =
            List.of(new Range(BARRIER_LATENCY, 4, 128), new Range(LDS_QUEUE, 1, 32), new Range(VMEM_QUEUE, 1, 64));

    private static final double STEP = Math.pow(2, 0.25);
    private static final int SWEEPS = 2;
    /** Added to both sides of a ratio of times, so that a cycle or two count for little. */
    private static final double SLACK = 4;

    /** What was measured of a kernel. */
    private static final class Sample {
        final RealKernel real;
        final ControlFlow flow;
        final double[] medianGaps;
        final int[] issues;
        /** Each source counts once, however many captures there are of it. */
        final double weight;

        Profile profile;

        Sample(RealKernel real, double weight, Timings timings) {
            this.real = real;
            this.weight = weight;
            flow = real.kernel().flow();
            profile = real.all().profile(timings);
            issues = new int[flow.code().length];
            medianGaps = new double[issues.length];
            List<DoubleStream.Builder> gaps = new ArrayList<>();
            for (int at = 0; at < issues.length; at++) gaps.add(DoubleStream.builder());
            for (TracedWave wave : real.all().waves()) {
                for (int record = 1; record < wave.records(); record++) {
                    gaps.get(wave.instruction(record)).add((double) (wave.time(record) - wave.time(record - 1)));
                    issues[wave.instruction(record)]++;
                }
            }
            for (int at = 0; at < issues.length; at++) {
                if (issues[at] > 0)
                    medianGaps[at] = Bench.median(gaps.get(at).build().toArray());
            }
        }
    }

    private final Timings table;
    private final List<Sample> samples = new ArrayList<>();
    private final Map<Parameter, Integer> values = new EnumMap<>(Parameter.class);

    private Fit(List<RealKernel> kernels) {
        table = Timings.of(kernels.getFirst().target());
        for (List<Range> ranges : List.of(OF_ONE_WAVE, SHARED)) {
            for (Range range : ranges) {
                int[] grid = grid(range);
                if (grid.length > 0) values.put(range.parameter, grid[grid.length / 2]);
            }
        }
        double[] intervals = kernels.stream()
                .flatMapToLong(real -> real.all().launchInterval().stream())
                .asDoubleStream()
                .toArray();
        values.put(LAUNCH_CYCLES, intervals.length == 0 ? 0 : (int) Bench.median(intervals));
        for (RealKernel real : kernels) {
            long captures = kernels.stream()
                    .filter(other -> other.name().equals(real.name()))
                    .count();
            samples.add(new Sample(real, 1.0 / captures, apply(values, real.target())));
        }
    }

    /** The kernels must be of targets that have the same parameters fitted. */
    static Map<Parameter, Integer> to(List<RealKernel> kernels) {
        Fit fit = new Fit(kernels);
        fit.descend(OF_ONE_WAVE, Fit::alone);
        for (Sample sample : fit.samples) {
            sample.profile = sample.real.all().profile(apply(fit.values, sample.real.target()));
        }
        fit.descend(SHARED, profile -> profile);
        return fit.values;
    }

    static Timings apply(Map<Parameter, Integer> values, Target target) {
        Timings timings = Timings.of(target);
        for (Map.Entry<Parameter, Integer> entry : values.entrySet()) {
            timings = timings.with(entry.getKey(), entry.getValue());
        }
        return timings;
    }

    /** Empty for a figure that is not fitted on these targets. Times are whole turns. */
    private int[] grid(Range range) {
        if (table.source(range.parameter) != Source.FITTED) return new int[0];
        int unit = range.parameter.isTime() ? table.get(Parameter.ISSUE_CYCLES) : 1;
        return DoubleStream.iterate(range.lowest, value -> value < range.highest + 1, value -> value * STEP)
                .mapToInt(value -> unit * (int) Math.max(1, Math.round(value / unit)))
                .distinct()
                .toArray();
    }

    private void descend(List<Range> ranges, UnaryOperator<Profile> setting) {
        double least = total(values, setting);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (Range range : ranges) {
                for (int value : grid(range)) {
                    Map<Parameter, Integer> tried = new EnumMap<>(values);
                    tried.put(range.parameter, value);
                    double total = total(tried, setting);
                    if (total >= least) continue;
                    least = total;
                    values.put(range.parameter, value);
                }
            }
        }
    }

    private double total(Map<Parameter, Integer> tried, UnaryOperator<Profile> setting) {
        double total = 0;
        for (Sample sample : samples) {
            total += sample.weight * loss(sample, apply(tried, sample.real.target()), setting.apply(sample.profile));
        }
        return total;
    }

    private static Profile alone(Profile profile) {
        return profile.withLatenciesScaled(0)
                .with(new Launch(1, 1, 1, profile.launch().simds()));
    }

    private static double loss(Sample sample, Timings timings, Profile profile) {
        Run run = sample.real.predict(timings, profile).whole();
        double loss = 0;
        double weights = 0;
        for (int block = 0; block < sample.flow.blockCount(); block++) {
            if (run.laps().visits(block) == 0) continue;
            double gap = 0;
            double measured = 0;
            for (int at = sample.flow.start(block); at < sample.flow.end(block); at++) {
                gap += (double) run.tally().gaps(at) / run.tally().issues(at);
                measured += sample.medianGaps[at];
                // Some instructions leave no record, and a trace may put a barrier's time on the next one.
                if (sample.issues[at] == 0 || sample.flow.code()[at].is(Kind.BARRIER)) continue;
                loss += sample.issues[at] * distance(gap, measured);
                weights += sample.issues[at];
                gap = 0;
                measured = 0;
            }
        }
        return loss / weights;
    }

    private static double distance(double one, double other) {
        return Math.abs(Math.log((one + SLACK) / (other + SLACK)));
    }
}
