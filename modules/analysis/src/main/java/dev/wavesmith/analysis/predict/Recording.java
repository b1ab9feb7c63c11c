package dev.wavesmith.analysis.predict;

import dev.wavesmith.analysis.flow.Program;
import dev.wavesmith.analysis.flow.Routine;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Resources;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.timing.Timings;
import dev.wavesmith.timing.model.Launch;
import dev.wavesmith.timing.predict.Laps;
import dev.wavesmith.timing.predict.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.PriorityQueue;

/** The code and the waves of one kernel in one dispatch, and how many more lost data or were switched out. */
public record Recording(Kernel kernel, List<TracedWave> waves, long damaged) {
    /** A work-group's waves start within a few cycles of each other, and the next group's much later. */
    private static final int LONGEST_GAP_IN_GROUP = 40;

    private record Place(int engine, int simd) {}

    static Recording of(List<Track> tracks, Generation generation) {
        Map<Long, Long> jumps = new HashMap<>();
        for (Track track : tracks) track.addJumps(jumps);
        TracedKernel traced = tracks.getFirst().wave.kernel();
        Routine routine = new Program(traced, generation)
                .step(Objects.requireNonNull(traced.entrySite()))
                .routine();
        TracedCode code = new TracedCode(routine, traced.name(), jumps);
        return new Recording(
                code.kernel(),
                tracks.stream()
                        .filter(track -> !track.isDamaged)
                        .map(track -> new TracedWave(track, code))
                        .filter(wave -> wave.timeline().blocks().length > 0)
                        .toList(),
                tracks.stream().filter(track -> track.isDamaged).count());
    }

    /** The measured times. */
    public Laps laps() {
        return new Laps(kernel.flow(), waves.stream().map(TracedWave::timeline).toList());
    }

    /** The latencies of all waves, with the routes and the launch of a typical SIMD. */
    public Profile profile(Timings timings) {
        List<int[]> routes =
                typicalSimd().stream().map(wave -> wave.timeline().blocks()).toList();
        return Profile.traced(kernel.flow(), launch(), routes, Latencies.of(kernel, timings, waves));
    }

    public Launch launch() {
        List<TracedWave> typical = typicalSimd();
        int engine = typical.getFirst().engine();
        // From gfx10 on a trace shows one SIMD only.
        long atWork = kernel.target().generation() == Generation.GFX9
                ? waves.stream()
                        .filter(wave -> wave.engine() == engine)
                        .map(TracedWave::simd)
                        .distinct()
                        .count()
                : Resources.SIMDS;
        return new Launch(mostAtOnce(typical), groupWaves(typical), typical.size(), (int) atWork);
    }

    /** From the start of a SIMD's first work-group to that of its second, if they ran together. */
    public OptionalLong launchInterval() {
        List<TracedWave> typical = typicalSimd();
        int second = groupWaves(typical);
        return second < mostAtOnce(typical)
                ? OptionalLong.of(
                        typical.get(second).begin() - typical.getFirst().begin())
                : OptionalLong.empty();
    }

    /** The waves of the SIMD that ran the median number of instructions, in the order in which they began. */
    private List<TracedWave> typicalSimd() {
        Map<Place, List<TracedWave>> bySimd = new LinkedHashMap<>();
        for (TracedWave wave : waves) {
            bySimd.computeIfAbsent(new Place(wave.engine(), wave.simd()), _ -> new ArrayList<>())
                    .add(wave);
        }
        List<List<TracedWave>> simds = new ArrayList<>(bySimd.values());
        simds.sort(Comparator.comparingLong(
                simd -> simd.stream().mapToLong(TracedWave::records).sum()));
        return simds.get(simds.size() / 2);
    }

    private static int mostAtOnce(List<TracedWave> simd) {
        PriorityQueue<Long> ends = new PriorityQueue<>();
        int most = 0;
        for (TracedWave wave : simd) {
            while (!ends.isEmpty() && ends.element() <= wave.begin()) ends.remove();
            ends.add(wave.end());
            most = Math.max(most, ends.size());
        }
        return most;
    }

    private static int groupWaves(List<TracedWave> simd) {
        int size = 1;
        while (size < simd.size() && simd.get(size).begin() - simd.get(size - 1).begin() <= LONGEST_GAP_IN_GROUP)
            size++;
        return size;
    }
}
