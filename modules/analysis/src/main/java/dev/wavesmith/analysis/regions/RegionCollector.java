package dev.wavesmith.analysis.regions;

import dev.wavesmith.analysis.regions.MarkerListener.MarkedWave;
import dev.wavesmith.capture.KernelFilter;
import dev.wavesmith.markers.ClockLayout;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Event;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.code.CodeSource;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.wave.WavePlace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sorts one trace's words to their waves, and hands each kernel's sums over when the trace ends. */
final class RegionCollector implements TraceSink {
    private static final int UNITS_PER_ARRAY = 16;
    private static final int UNITS = 2 * UNITS_PER_ARRAY;
    private static final int SHORT_FORM = 1;
    private static final int FROM_TRAP_HANDLER = 2;

    private final CodeSource code;
    private final Family family;
    private final TraceFacts facts;
    private final KernelFilter filter;
    private final Consumer<KernelRegions> totals;
    private final Map<TracedKernel, KernelRegions> kernels = new LinkedHashMap<>();
    private final Map<Address, KernelRegions> byEntry = new HashMap<>();
    private @Nullable WaveMarkers[] living = new WaveMarkers[UNITS * Wave.PLACES];
    private @Nullable Timeline[] timelines = new Timeline[Wave.PLACES];
    private final long[] busyUntil = new long[Wave.PLACES];
    private List<TracedKernel> seen = List.of();
    private boolean sawMarkers;

    RegionCollector(
            CodeSource code, Family family, TraceFacts facts, KernelFilter filter, Consumer<KernelRegions> totals) {
        this.code = code;
        this.family = family;
        this.facts = facts;
        this.filter = filter;
        this.totals = totals;
    }

    /** The trace's kernels, in the order in which they appeared. */
    List<TracedKernel> kernels() {
        return seen;
    }

    @Override
    public Set<RecordKind> wants() {
        return Set.of(RecordKind.INSTRUCTIONS, RecordKind.OCCUPANCY, RecordKind.SHADERDATA, RecordKind.EVENTS);
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        int index = index(cu, simd, slot);
        WaveMarkers previous = living[index];
        if (previous != null) previous.end(time);
        living[index] = null;
        if (!start) return;
        KernelRegions kernel = kernelAt(entry);
        Timeline timeline = facts.isTraced(cu) ? timeline(Wave.place(simd, slot)) : null;
        ClockLayout clock = kernel.funcmap.clock();
        MarkerListener listener = filter.test(kernel.kernel()) ? facts.listener(clock) : MarkerListener.NONE;
        living[index] = new WaveMarkers(
                kernel, new MarkedWave(cu, simd, slot, time), facts.delay(cu, simd, clock), timeline, listener);
    }

    @Override
    public void shaderData(long time, int cu, int simd, int slot, int value, int flags) {
        if ((flags & FROM_TRAP_HANDLER) != 0) return;
        sawMarkers = true;
        WaveMarkers wave = living[index(cu, simd, slot)];
        if (wave != null) wave.accept(time, value, (flags & SHORT_FORM) != 0);
        else kernelAt(Address.UNKNOWN).note(Irregularity.NO_WAVE, 1);
    }

    @Override
    public void event(Event event) {
        if (!event.name().equals("packet_loss")) return;
        for (WaveMarkers wave : living) {
            if (wave != null) wave.losePackets(event.time());
        }
    }

    @Override
    public void waveBegan(Wave wave) {
        facts.sawInstructionsOn(wave.cu(), sawMarkers);
        busyUntil[wave.place()] = wave.begin();
    }

    @Override
    public void instructions(Wave wave, Records records) {
        int place = wave.place();
        busyUntil[place] = timeline(place).charge(records, regionsOf(wave.kernel()), busyUntil[place]);
    }

    @Override
    public void finished(TraceReport report) {
        for (WaveMarkers wave : living) {
            if (wave != null) wave.cutOff();
        }
        seen = List.copyOf(kernels.keySet());
        for (KernelRegions kernel : kernels.values()) {
            if (filter.test(kernel.kernel())) totals.accept(kernel);
        }
        // The results keep this sink, and a capture can have thousands.
        kernels.clear();
        byEntry.clear();
        living = new WaveMarkers[0];
        timelines = new Timeline[0];
    }

    private KernelRegions kernelAt(Address entry) {
        return byEntry.computeIfAbsent(entry, _ -> {
            TracedKernel kernel = code.kernelAt(entry);
            boolean guess = kernel.image() == null && !entry.equals(Address.UNKNOWN);
            List<TracedKernel> guesses = guess ? code.guessesFor(entry) : List.of();
            return regionsOf(guesses.size() == 1 ? guesses.getFirst() : kernel);
        });
    }

    private KernelRegions regionsOf(TracedKernel kernel) {
        return kernels.computeIfAbsent(kernel, _ -> new KernelRegions(kernel, family));
    }

    private Timeline timeline(int place) {
        Timeline timeline = timelines[place];
        if (timeline == null) timelines[place] = timeline = facts.newTimeline();
        return timeline;
    }

    private static int index(int cu, int simd, int slot) {
        int unit = (cu >> WavePlace.ARRAY_SHIFT) * UNITS_PER_ARRAY + cu % UNITS_PER_ARRAY;
        return unit * Wave.PLACES + Wave.place(simd, slot);
    }
}
