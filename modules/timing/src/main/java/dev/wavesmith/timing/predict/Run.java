package dev.wavesmith.timing.predict;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.Unit;
import dev.wavesmith.timing.model.Itinerary;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.model.Limit;
import dev.wavesmith.timing.model.Program;
import dev.wavesmith.timing.model.Simd;
import dev.wavesmith.timing.model.Tally;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of the model, with the time of each block and iteration and what each instruction's cycles went to. */
public final class Run {
    /** A unit that is busy for this share of the time is the limit, whatever waves wait for. */
    private static final double SATURATED = 0.8;

    private final ControlFlow flow;
    private final Tally tally;
    private final Laps laps;

    Run(ControlFlow flow, Program program, Launch launch, Itinerary itinerary) {
        this.flow = flow;
        this.tally = Tally.along(flow, itinerary);
        this.laps = new Laps(flow, Simd.run(program, launch, itinerary, tally));
    }

    public Laps laps() {
        return laps;
    }

    /** It knows only the instructions of blocks that were visited. */
    public Tally tally() {
        return tally;
    }

    /** What the instruction waited for longest, or {@link Limit#ISSUE} if it never waited. */
    public Limit cause(int instruction) {
        long[] cycles = new long[Limit.ALL.size()];
        for (Limit limit : Limit.ALL) {
            if (limit != Limit.ISSUE) cycles[limit.ordinal()] = tally.cycles(instruction, limit);
        }
        return Limit.ALL.get(largest(cycles));
    }

    Estimate estimate(@Nullable Loop loop, double trips) {
        return estimate(loop, trips, laps.medianCycles(loop));
    }

    /** For a loop that the run went round, or with null for the whole of each wave. */
    Estimate estimate(@Nullable Loop loop, double trips, double medianCycles) {
        long issues = 0;
        long[] cycles = new long[Limit.ALL.size()];
        for (int at : visited(loop)) {
            issues += tally.issues(at);
            for (int i = 0; i < cycles.length; i++) cycles[i] += tally.cycles(at, Limit.ALL.get(i));
        }
        long[] busy = busy(loop);
        // What is still queued for a unit when the waves leave takes its time too.
        double span = Math.max(Math.max(1, laps.span(loop)), busy[largest(busy)]);
        double matrix = busy[Unit.MATRIX.ordinal()] / span;
        // Matrix instructions keep the vector ALU too, which must not take the blame for them.
        Unit busiest = matrix >= SATURATED ? Unit.MATRIX : Unit.ALL.get(largest(busy));
        double use = busy[busiest.ordinal()] / span;
        Limit limit = use >= SATURATED ? Limit.of(busiest) : Limit.ALL.get(largest(cycles));
        double share = use >= SATURATED ? use : cycles[limit.ordinal()] / (double) Math.max(1, sum(cycles));
        double passes = laps.passes(loop);
        return new Estimate(loop, trips, issues / passes, medianCycles, span / passes, matrix, limit, share);
    }

    /** For how long the unit with most work had any. */
    long busiestCycles() {
        long[] busy = busy(null);
        return busy[largest(busy)];
    }

    private long[] busy(@Nullable Loop loop) {
        long[] busy = new long[Unit.ALL.size()];
        for (int at : visited(loop)) {
            for (int i = 0; i < busy.length; i++) busy[i] += tally.busy(at, Unit.ALL.get(i));
        }
        return busy;
    }

    /** The instructions that ran, of a loop or with null of the kernel. */
    private int[] visited(@Nullable Loop loop) {
        IntStream.Builder visited = IntStream.builder();
        for (int block : loop == null ? IntStream.range(0, flow.blockCount()).toArray() : loop.nodes()) {
            if (laps.visits(block) == 0) continue;
            for (int at = flow.start(block); at < flow.end(block); at++) visited.add(at);
        }
        return visited.build().toArray();
    }

    private static int largest(long[] values) {
        int largest = 0;
        for (int i = 1; i < values.length; i++) {
            if (values[i] > values[largest]) largest = i;
        }
        return largest;
    }

    private static long sum(long[] values) {
        long sum = 0;
        for (long value : values) sum += value;
        return sum;
    }
}
