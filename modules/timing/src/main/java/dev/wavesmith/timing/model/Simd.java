package dev.wavesmith.timing.model;

import dev.wavesmith.timing.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts a SIMD's waves, and lets them take turns until all have ended. */
public final class Simd {
    private final Program program;
    private final Launch launch;
    private final Itinerary itinerary;
    private final @Nullable Tally tally;
    private final Units units;
    /** Waves issue only at multiples of the issue interval, which is a power of two. */
    private final long slotMask;

    private final List<Wave> started = new ArrayList<>();
    /** Oldest first. */
    private final Wave[] living;

    private int livingCount;
    private long nextLaunch;
    private long sharedPasses;

    private Simd(Program program, Launch launch, Itinerary itinerary, @Nullable Tally tally) {
        this.program = program;
        this.launch = launch;
        this.itinerary = itinerary;
        this.sharedPasses = itinerary.sharedPasses(launch.total());
        this.tally = tally;
        this.units = new Units(program.timings(), launch.simds());
        this.slotMask = program.timings().get(Parameter.ISSUE_CYCLES) - 1L;
        this.living = new Wave[launch.waves()];
    }

    /**
     * Runs a launch, and returns its waves in the order in which they started.
     *
     * @param tally where to note what the cycles went to, if that is wanted
     */
    public static List<Timeline> run(Program program, Launch launch, Itinerary itinerary, @Nullable Tally tally) {
        Simd simd = new Simd(program, launch, itinerary, tally);
        for (int placed = 0; placed < launch.waves(); placed += launch.groupWaves()) {
            simd.startGroup(Math.min(launch.groupWaves(), launch.waves() - placed), 0);
        }
        while (simd.livingCount > 0) simd.issueOne();
        List<Timeline> timelines = new ArrayList<>();
        for (Wave wave : simd.started) timelines.add(wave.timeline());
        return timelines;
    }

    /** When the last of the waves ended. */
    public static long end(List<Timeline> waves) {
        long end = 0;
        for (Timeline wave : waves) end = Math.max(end, wave.end());
        return end;
    }

    private void startGroup(int size, long earliest) {
        long time = Math.max(earliest, nextLaunch);
        nextLaunch = time + program.timings().get(Parameter.LAUNCH_CYCLES);
        Workgroup group = new Workgroup(size, program.timings().get(Parameter.BARRIER_LATENCY));
        for (int i = 0; i < size; i++) {
            int[] route =
                    itinerary.routes().get(started.size() % itinerary.routes().size());
            Wave wave = new Wave(program, route, itinerary.ownPasses(), group, time, tally);
            started.add(wave);
            living[livingCount++] = wave;
            if (!advance(wave)) end(livingCount - 1, time);
        }
    }

    private void issueOne() {
        int chosen = 0;
        long earliest = issueTime(living[0]);
        for (int i = 1; i < livingCount; i++) {
            long time = issueTime(living[i]);
            if (time < earliest || (time == earliest && living[i].priority > living[chosen].priority)) {
                chosen = i;
                earliest = time;
            }
        }
        Wave wave = living[chosen];
        wave.issue(earliest, units);
        if (!advance(wave)) end(chosen, earliest);
    }

    private boolean advance(Wave wave) {
        while (!wave.advance()) {
            if (sharedPasses == 0) return false;
            sharedPasses--;
            wave.addPass();
        }
        return true;
    }

    private long issueTime(Wave wave) {
        return Math.max(wave.ready, units.acceptsAt(wave.unit)) + slotMask & ~slotMask;
    }

    private void end(int place, long time) {
        Wave wave = living[place];
        Workgroup group = wave.group();
        System.arraycopy(living, place + 1, living, place, --livingCount - place);
        group.leave(time, wave.drainsAt());
        int waiting = launch.total() - started.size();
        if (group.hasEnded() && waiting > 0) startGroup(Math.min(group.size(), waiting), group.drainsAt());
    }
}
