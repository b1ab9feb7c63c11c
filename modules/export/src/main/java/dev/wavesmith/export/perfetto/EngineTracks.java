package dev.wavesmith.export.perfetto;

import dev.wavesmith.analysis.regions.MarkerListener;
import dev.wavesmith.perfetto.Track;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One shader engine's tracks: its running waves, and for each compute unit its counters and its slots. */
final class EngineTracks implements TraceSink, MarkerListener {
    private static final int COUNTERS_IN_A_BANK = 4;
    // Ranks: counters come before the groups, which go by their numbers.
    private static final int RUNNING_RANK = -1;
    private static final int FIRST_COUNTER_RANK = -100;
    // Ranks in a slot.
    private static final int POINTS_RANK = 2;
    private static final int FIRST_REGION_RANK = 3;

    private final Tracks tracks;
    private final Tracks.Node engine;
    private final List<String> counterNames;
    private final boolean showsInstructions;
    private final @Nullable SlotTracks[] slots = new SlotTracks[Wave.PLACES];
    private final Map<TracedKernel, SliceLabels> labels = new HashMap<>();
    private long running;
    private boolean hasShaderData;

    EngineTracks(Tracks tracks, Tracks.Node engine, List<String> counterNames, boolean showsInstructions) {
        this.tracks = tracks;
        this.engine = engine;
        this.counterNames = counterNames;
        this.showsInstructions = showsInstructions;
    }

    boolean hasShaderData() {
        return hasShaderData;
    }

    @Override
    public Set<RecordKind> wants() {
        Set<RecordKind> kinds =
                EnumSet.of(RecordKind.OCCUPANCY, RecordKind.PERF, RecordKind.SHADERDATA, RecordKind.INSTRUCTIONS);
        if (showsInstructions) kinds.add(RecordKind.STATES);
        return kinds;
    }

    @Override
    public void waveBegan(Wave wave) {
        SlotTracks last = slots[wave.place()];
        Tracks.Node node = slot(wave.cu(), wave.simd(), wave.slot());
        SlotTracks slot = last != null && last.node.equals(node) ? last : new SlotTracks(tracks.writer, node);
        slots[wave.place()] = slot;
        slot.begin(wave);
    }

    @Override
    public void instructions(Wave wave, Records records) {
        SlotTracks slot = slots[wave.place()];
        if (slot != null && showsInstructions)
            slot.add(records, labels.computeIfAbsent(wave.kernel(), SliceLabels::new));
        tracks.drainIfFull();
    }

    @Override
    public void states(Wave wave, States states) {
        SlotTracks slot = slots[wave.place()];
        if (slot != null) slot.add(states);
        tracks.drainIfFull();
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        SlotTracks slot = slots[wave.place()];
        if (slot != null) slot.end(end.time());
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        running += start ? 1 : -1;
        tracks.writer.counter(time, engine.child("running waves", RUNNING_RANK, Track.Kind.COUNTER).id, running);
        tracks.drainIfFull();
    }

    @Override
    public void perf(long time, int cu, int bank, int c0, int c1, int c2, int c3) {
        int[] values = {c0, c1, c2, c3};
        for (int i = 0; i < COUNTERS_IN_A_BANK; i++) {
            int number = bank * COUNTERS_IN_A_BANK + i;
            String name = number < counterNames.size() ? counterNames.get(number) : "counter " + number;
            tracks.writer.counter(
                    time, unit(cu).child(name, FIRST_COUNTER_RANK + number, Track.Kind.COUNTER).id, values[i]);
        }
        tracks.drainIfFull();
    }

    @Override
    public void shaderData(long time, int cu, int simd, int slot, int value, int flags) {
        hasShaderData = true;
    }

    /** Inner regions come first, so each depth has a track. Perfetto stacks tracks that have one name. */
    @Override
    public void region(MarkedWave wave, int depth, String name, long begin, long end) {
        long track = slot(wave.cu(), wave.simd(), wave.slot())
                .child("regions", FIRST_REGION_RANK + depth, Track.Kind.EVENTS)
                .id;
        tracks.writer.begin(Math.max(begin, 0), track, name);
        tracks.writer.end(Math.max(end, 0), track);
        tracks.drainIfFull();
    }

    @Override
    public void point(MarkedWave wave, String name, long time) {
        long track = slot(wave.cu(), wave.simd(), wave.slot()).child("points", POINTS_RANK, Track.Kind.EVENTS).id;
        tracks.writer.instant(Math.max(time, 0), track, name);
        tracks.drainIfFull();
    }

    private Tracks.Node unit(int cu) {
        return engine.group("CU " + cu, cu);
    }

    private Tracks.Node slot(int cu, int simd, int slot) {
        return unit(cu).group("SIMD " + simd + " slot " + slot, Wave.place(simd, slot));
    }
}
