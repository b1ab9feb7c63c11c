package dev.wavesmith.viewer.timeline;

import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.TeeSink;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.code.CodeSource;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.viewer.timeline.Timeline.Group;
import dev.wavesmith.viewer.timeline.Timeline.Row;
import dev.wavesmith.viewer.timeline.Timeline.Tab;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** All tracks of one trace. */
final class TraceTracks {
    final TraceClock clock = new TraceClock();
    final WaveTracks waves;
    final RegionTracks regions;
    final Places places;
    private final OccupancyTracks occupancy;
    private final CounterTracks counters;
    private boolean hasShaderData;

    TraceTracks(SpillFile file, Trace trace, Ops ops) {
        places = new Places(trace.engine(), trace.family());
        waves = new WaveTracks(file, clock, ops);
        occupancy = new OccupancyTracks(file, clock);
        counters = new CounterTracks(file, clock);
        regions = new RegionTracks(file);
    }

    TraceSink sink() {
        TraceSink markers = new TraceSink() {
            @Override
            public Set<RecordKind> wants() {
                return Set.of(RecordKind.SHADERDATA);
            }

            @Override
            public void shaderData(long time, int cu, int simd, int slot, int value, int flags) {
                hasShaderData = true;
            }
        };
        return new TeeSink(List.of(waves, occupancy, counters, markers));
    }

    boolean hasShaderData() {
        return hasShaderData;
    }

    /** {@code index} is the trace's place in its dispatch. */
    List<Group> groups(int index, CodeSource code, List<String> counterNames) {
        List<String> kernels = new ArrayList<>();
        for (Address entry : occupancy.entries()) {
            TracedKernel kernel = waves.kernelAt(entry).orElseGet(() -> code.kernelAt(entry));
            kernels.add(KernelFilter.shortName(kernel.name()));
        }
        String traced = places.engineAndCu(waves.cu());
        List<Row> counts = new ArrayList<>(StatesTrack.row(places.cu(waves.cu()) + " states", waves.lanes()));
        counts.addAll(occupancy.countRows(places, kernels));
        List<String> none = List.of();
        List<String> markers = regions.labels();
        List<Group> groups = new ArrayList<>(List.of(
                new Group(Tab.WAVES, traced, index, markers, waves.waveRows(slot -> regions.rows(slot, ""))),
                new Group(Tab.UNITS, traced, index, none, waves.unitRows()),
                new Group(Tab.OCCUPANCY, places.engineName(), index, none, counts),
                new Group(Tab.COUNTERS, places.engineName(), index, none, counters.rows(places, counterNames))));
        occupancy
                .lifeRows()
                .forEach((cu, rows) ->
                        groups.add(new Group(Tab.LAUNCHES, places.engineAndCu(cu), index, kernels, rows)));
        regions.rowsByCu()
                .forEach(
                        (cu, rows) -> groups.add(new Group(Tab.REGIONS, places.engineAndCu(cu), index, markers, rows)));
        return groups;
    }
}
