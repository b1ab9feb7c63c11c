package dev.wavesmith.analysis.predict;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.waits.Counter;
import dev.wavesmith.isa.waits.Event;
import dev.wavesmith.isa.waits.Events;
import dev.wavesmith.isa.waits.Wait;
import dev.wavesmith.isa.waits.WaitCodec;
import dev.wavesmith.timing.Parameter;
import dev.wavesmith.timing.Timings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out how long each memory instruction took, from the first try to issue it. A trace has no record of data arriving, so the wait counters are
 * replayed. A wait that stalled ended when the last operation that it covers was done, and the others on that counter
 * are taken to have been as slow. A wait that did not stall only bounds its operations; they get the table's figure
 * where that is lower, or else a load that was hidden would seem to need all the time that it was given.
 */
final class Latencies {
    private record Issued(int instruction, long time, int stall) {}

    private final Instruction[] code;
    private final Timings timings;
    private final Generation generation;
    private final int longestFreeWait;
    private final List<List<Counter>> raised = new ArrayList<>();
    private final @Nullable Wait[] waits;
    private final int[] expected;
    private final IntStream.@Nullable Builder[] samples;

    private Latencies(Kernel kernel, Timings timings) {
        this.code = kernel.flow().code();
        this.timings = timings;
        generation = kernel.target().generation();
        longestFreeWait = timings.get(Parameter.ISSUE_CYCLES) + timings.get(Parameter.IMMEDIATE_CYCLES);
        waits = new Wait[code.length];
        expected = new int[code.length];
        samples = new IntStream.Builder[code.length];
        for (int at = 0; at < code.length; at++) classify(at);
    }

    /** By instruction; 0 where the waves do not tell. */
    static int[] of(Kernel kernel, Timings timings, List<TracedWave> waves) {
        Latencies latencies = new Latencies(kernel, timings);
        for (TracedWave wave : waves) latencies.replay(wave);
        return Arrays.stream(latencies.samples).mapToInt(Latencies::typical).toArray();
    }

    private void classify(int at) {
        List<Counter> counters = new ArrayList<>();
        for (Event event : Events.of(code[at], generation)) {
            if (event.stage() == Event.Stage.DONE) counters.add(event.counter(generation));
        }
        raised.add(counters);
        if (!counters.isEmpty()) expected[at] = timings.cost(code[at]).latency();
        if (code[at].is(Kind.WAIT)) waits[at] = WaitCodec.decode(code[at], generation);
    }

    private void replay(TracedWave wave) {
        Map<Counter, ArrayDeque<Issued>> pending = new EnumMap<>(Counter.class);
        for (int record = 0; record < wave.records(); record++) {
            int at = wave.instruction(record);
            long time = wave.time(record);
            for (Counter counter : raised.get(at)) {
                ArrayDeque<Issued> queue = pending.computeIfAbsent(counter, _ -> new ArrayDeque<>());
                // A wave stalls rather than overflow a counter, so its oldest operation is done by now.
                if (queue.size() >= counter.capacity(generation) && !queue.isEmpty()) bound(queue.remove(), time);
                queue.add(new Issued(at, time, wave.stall(record)));
            }
            Wait wait = waits[at];
            if (wait == null || record == 0) continue;
            settle(pending, wait, time, time - wave.time(record - 1) > longestFreeWait);
        }
    }

    private void settle(Map<Counter, ArrayDeque<Issued>> pending, Wait wait, long time, boolean stalled) {
        List<List<Issued>> covered = new ArrayList<>();
        pending.forEach((counter, queue) -> {
            List<Issued> done = new ArrayList<>();
            while (queue.size() > wait.limit(counter)) done.add(queue.remove());
            if (!done.isEmpty()) covered.add(done);
        });
        List<Issued> slowest = null;
        for (List<Issued> done : covered) {
            if (slowest == null || due(done.getLast()) > due(slowest.getLast())) slowest = done;
        }
        for (List<Issued> done : covered) {
            for (Issued each : done) {
                if (stalled && done.equals(slowest)) add(each, time - done.getLast().time);
                else bound(each, time);
            }
        }
    }

    private long due(Issued operation) {
        return operation.time + expected[operation.instruction];
    }

    private void bound(Issued operation, long time) {
        add(operation, Math.min(time, due(operation)) - operation.time);
    }

    private void add(Issued operation, long latency) {
        IntStream.Builder known = samples[operation.instruction];
        if (known == null) {
            known = IntStream.builder();
            samples[operation.instruction] = known;
        }
        known.add(Math.clamp(operation.stall + latency, 1, Integer.MAX_VALUE));
    }

    /** The mean of the middle half. */
    private static int typical(IntStream.@Nullable Builder samples) {
        if (samples == null) return 0;
        int[] sorted = samples.build().sorted().toArray();
        int skipped = sorted.length / 4;
        return (int) Math.round(Arrays.stream(sorted, skipped, sorted.length - skipped)
                .average()
                .orElseThrow());
    }
}
