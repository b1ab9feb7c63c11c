package dev.wavesmith.analysis.predict;

import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.model.Timeline;
import dev.wavesmith.timing.predict.Routes;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A wave's records as instructions of a {@link Recording}'s kernel. */
public final class TracedWave {
    private final int engine;
    private final int simd;
    private final long begin;
    private final long end;
    private final boolean isWhole;
    private final int[] instructions;
    private final long[] times;
    private final int[] stalls;
    private final Timeline timeline;

    TracedWave(Track track, TracedCode code) {
        engine = track.engine;
        simd = track.wave.simd();
        begin = track.wave.begin();
        end = track.end;
        times = track.times;
        stalls = track.stalls;

        ControlFlow flow = code.kernel().flow();
        int[] indexes = new int[track.size];
        IntStream.Builder blocks = IntStream.builder();
        LongStream.Builder ends = LongStream.builder();
        int block = -1;
        int count = 0;
        for (; count < indexes.length; count++) {
            int index = code.indexOf(track.line(count).address());
            if (index < 0) break;
            indexes[count] = index;
            if (block >= 0 && index > indexes[count - 1] && index < flow.end(block)) continue;
            int next = flow.blockOf(index);
            int first = block < 0 ? next : firstOnWay(flow, block, next);
            if (first < 0) break;
            for (int passed = first; passed <= next; passed++) {
                if (count > 0) ends.add(times[count - 1]);
                blocks.add(passed);
            }
            block = next;
        }
        isWhole = track.isWhole && count == indexes.length;
        instructions = Arrays.copyOf(indexes, count);
        if (count > 0) ends.add(times[count - 1]);
        // A wave that was cut off has not finished its last block.
        int[] route = blocks.build().toArray();
        int steps = isWhole ? route.length : Math.max(0, route.length - 1);
        timeline = new Timeline(
                Arrays.copyOf(route, steps),
                times[0],
                Arrays.copyOf(ends.build().toArray(), steps));
    }

    /** A block may hold only instructions that leave no record. Returns -1 if no way leads to {@code next}. */
    private static int firstOnWay(ControlFlow flow, int block, int next) {
        int first = next;
        while (!Routes.leadsTo(flow, block, first)) {
            if (first == 0 || !Arrays.equals(flow.graph().successors(first - 1), new int[] {first})) return -1;
            first--;
        }
        return first;
    }

    public int engine() {
        return engine;
    }

    public int simd() {
        return simd;
    }

    long begin() {
        return begin;
    }

    long end() {
        return end;
    }

    /** Whether it has every instruction up to the wave's end. */
    public boolean isWhole() {
        return isWhole;
    }

    public int records() {
        return instructions.length;
    }

    /** The index in the kernel's code. */
    public int instruction(int record) {
        return instructions[record];
    }

    /** When it issued; for a wait or the like, when it let the wave go on. */
    public long time(int record) {
        return times[record];
    }

    /** For how long before that its unit had no room for it. */
    int stall(int record) {
        return stalls[record];
    }

    public Timeline timeline() {
        return timeline;
    }
}
