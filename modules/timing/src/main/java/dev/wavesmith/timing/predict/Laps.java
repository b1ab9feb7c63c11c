package dev.wavesmith.timing.predict;

import dev.wavesmith.isa.graph.Loop;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.timing.model.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The times that some waves took over each block and each iteration. Modelled and traced waves are both measured here,
 * so that their figures mean the same.
 */
public final class Laps {
    private record Stay(long begin, long end) {}

    /** One loop's figures, and where the wave that is being read stands in it. */
    private static final class Course {
        final Loop loop;
        final List<Stay> stays = new ArrayList<>();
        long[] iterations = new long[16];
        int count;
        long ownCycles;
        long entered;
        long iterationBegan;

        Course(Loop loop) {
            this.loop = loop;
        }

        void endIteration(long time) {
            if (count == iterations.length) iterations = Arrays.copyOf(iterations, 2 * count);
            iterations[count++] = time - iterationBegan;
            iterationBegan = time;
        }
    }

    private final ControlFlow flow;
    /** Only the blocks that waves reached have a place, so that a loop of a large kernel costs no more than itself. */
    private final int first;

    private final long[] visits;
    private final long[] cycles;
    private final Map<Loop, Course> courses = new HashMap<>();
    private final long[] lives;
    private final List<Stay> waveStays = new ArrayList<>();

    /** There must be a wave. */
    public Laps(ControlFlow flow, List<Timeline> waves) {
        this.flow = flow;
        IntSummaryStatistics reached =
                Timeline.reached(waves.stream().map(Timeline::blocks).toList());
        first = reached.getMin();
        visits = new long[reached.getMax() - first + 1];
        cycles = new long[visits.length];
        lives = new long[waves.size()];
        for (int i = 0; i < lives.length; i++) {
            Timeline wave = waves.get(i);
            lives[i] = wave.cycles();
            waveStays.add(new Stay(wave.before(0), wave.end()));
            add(wave);
        }
    }

    private void add(Timeline wave) {
        ArrayDeque<Course> open = new ArrayDeque<>();
        int[] blocks = wave.blocks();
        for (int step = 0; step < blocks.length; step++) {
            int block = blocks[step];
            long time = wave.before(step);
            while (!open.isEmpty() && !open.getLast().loop.contains(block)) {
                leave(open.removeLast(), blocks[step - 1], time);
            }
            Loop loop = flow.loops().innermost(block);
            if (loop != null && loop.header() == block) {
                Course course = course(loop);
                if (course.equals(open.peekLast())) course.endIteration(time);
                else {
                    course.entered = time;
                    course.iterationBegan = time;
                    open.addLast(course);
                }
            }
            long spent = wave.cycles(step, step + 1);
            visits[block - first]++;
            cycles[block - first] += spent;
            if (loop != null) course(loop).ownCycles += spent;
        }
        while (!open.isEmpty()) leave(open.removeLast(), blocks[blocks.length - 1], wave.end());
    }

    /** A last pass is an iteration if it got as far as a branch back. */
    private void leave(Course course, int lastBlock, long time) {
        if (Routes.leadsTo(flow, lastBlock, course.loop.header())) course.endIteration(time);
        course.stays.add(new Stay(course.entered, time));
    }

    private Course course(Loop loop) {
        return courses.computeIfAbsent(loop, Course::new);
    }

    /** By all waves. */
    public long visits(int block) {
        return block < first || block >= first + visits.length ? 0 : visits[block - first];
    }

    /** The mean of a visit, or 0 if there was none. */
    public double blockCycles(int block) {
        return visits(block) == 0 ? 0 : (double) cycles[block - first] / visits(block);
    }

    /** The iterations of a loop in all waves, or with null the waves. */
    public int passes(@Nullable Loop loop) {
        return loop == null ? lives.length : course(loop).count;
    }

    /** The median of those passes, inner loops included. There must be one. */
    public double medianCycles(@Nullable Loop loop) {
        long[] sorted = loop == null ? lives.clone() : Arrays.copyOf(course(loop).iterations, passes(loop));
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
    }

    /** The mean number of iterations each time that a wave came to the loop. */
    public double trips(Loop loop) {
        return (double) passes(loop) / course(loop).stays.size();
    }

    /** For how long any wave was in the loop, or with null in the kernel. The waves must be of one SIMD. */
    public long span(@Nullable Loop loop) {
        List<Stay> stays = new ArrayList<>(loop == null ? waveStays : course(loop).stays);
        stays.sort(Comparator.comparingLong(Stay::begin));
        long span = 0;
        long covered = Long.MIN_VALUE;
        for (Stay stay : stays) {
            span += Math.max(0, stay.end - Math.max(stay.begin, covered));
            covered = Math.max(covered, stay.end);
        }
        return span;
    }

    /** Of the loops that waves went round, the one that took most cycles outside its inner loops. */
    public Optional<Loop> hottest() {
        return flow.loops().all().stream()
                .filter(loop -> passes(loop) > course(loop).stays.size())
                .max(Comparator.comparingLong(loop -> course(loop).ownCycles));
    }
}
