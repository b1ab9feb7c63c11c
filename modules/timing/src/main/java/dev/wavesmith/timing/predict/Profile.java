package dev.wavesmith.timing.predict;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.Accuracy;
import dev.wavesmith.timing.model.Launch;
import java.util.Arrays;
import java.util.List;

/** What the model needs to know of one kernel's run and cannot read from its code. It holds no measured issue times. */
public final class Profile {
    private final Launch launch;
    private final boolean isLaunchKnown;
    private final List<int[]> routes;
    private final double[] visits;
    private final int[] latencies;

    Profile(Launch launch, boolean isLaunchKnown, List<int[]> routes, double[] visits, int[] latencies) {
        this.isLaunchKnown = isLaunchKnown;
        this.launch = launch;
        this.routes = routes;
        this.visits = visits;
        this.latencies = latencies;
    }

    /** Paths are guessed, and latencies come from the target's table. */
    public static Profile untraced(Launch launch) {
        return new Profile(launch, false, List.of(), new double[0], new int[0]);
    }

    /**
     * What a trace showed of a kernel.
     *
     * @param routes the blocks that each of a SIMD's waves passed through, in the order in which the waves started
     * @param latencies by instruction, from the first try to issue it until it was done; 0 where that is not known
     */
    public static Profile traced(ControlFlow flow, Launch launch, List<int[]> routes, int[] latencies) {
        double[] visits = new double[flow.blockCount()];
        for (int[] route : routes) {
            for (int block : route) visits[block]++;
        }
        for (int block = 0; block < visits.length; block++) visits[block] /= routes.size();
        return new Profile(launch, true, List.copyOf(routes), visits, latencies);
    }

    /**
     * The profile of another version of the kernel. Waves keep their routes if it has the same branches; otherwise only
     * how often each block ran is carried over.
     *
     * @param partners for each instruction of {@code from}, its index in {@code to}, or -1
     */
    public Profile movedTo(ControlFlow from, ControlFlow to, int[] partners) {
        return isTraced() ? new ProfileTransfer(this, from, to, partners).result() : this;
    }

    /** With a launch that is known, and not a guess. */
    public Profile with(Launch other) {
        return new Profile(other, true, routes, visits, latencies);
    }

    /** With 0, the table's latencies hold. */
    public Profile withLatenciesScaled(double factor) {
        int[] scaled = Arrays.stream(latencies)
                .map(latency -> (int) Math.round(latency * factor))
                .toArray();
        return new Profile(launch, isLaunchKnown, routes, visits, scaled);
    }

    /** Loops then run by themselves, on the paths that the waves took most often. */
    public Profile withoutRoutes() {
        return new Profile(launch, isLaunchKnown, List.of(), visits, latencies);
    }

    public Accuracy.Given given() {
        return isTraced() ? Accuracy.Given.TRACE : isLaunchKnown ? Accuracy.Given.WAVES : Accuracy.Given.NOTHING;
    }

    public Launch launch() {
        return launch;
    }

    public boolean isTraced() {
        return visits.length > 0;
    }

    /** Empty if the waves' own routes are not known. Do not change the arrays. */
    public List<int[]> routes() {
        return routes;
    }

    /** How often a wave ran the block on average, or NaN if that is not known. */
    public double visits(int block) {
        return isTraced() ? visits[block] : Double.NaN;
    }

    /** The mean number of iterations each time that a wave came to the loop, or NaN if that is not known. */
    public double trips(ControlFlow flow, Loop loop) {
        double entries = isTraced() ? entries(flow, loop, visits) : 0;
        return entries > 0 ? visits[loop.header()] / entries : Double.NaN;
    }

    static double entries(ControlFlow flow, Loop loop, double[] visits) {
        double sum = loop.header() == 0 ? 1 : 0;
        for (int before : flow.graph().predecessors(loop.header())) {
            if (!loop.contains(before)) sum += visits[before];
        }
        return sum;
    }

    /** 0 if the table's figure holds. */
    public int latency(int instruction) {
        return isTraced() ? latencies[instruction] : 0;
    }
}
