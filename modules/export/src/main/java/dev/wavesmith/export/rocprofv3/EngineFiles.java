package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.base.LongList;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.export.rocprofv3.WaveFiles.Line;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Writes the files that belong to one shader engine, and keeps its part of those that all share. */
final class EngineFiles implements TraceSink {
    /** Finds the lines of one kernel's sites, each once. */
    private final class Lines implements IntFunction<Line> {
        private final TracedKernel kernel;
        private @Nullable Line[] known = new Line[0];

        Lines(TracedKernel kernel) {
            this.kernel = kernel;
        }

        @Override
        public Line apply(int index) {
            if (index >= known.length) known = Arrays.copyOf(known, 2 * index);
            Line line = known[index];
            if (line != null) return line;
            Site site = kernel.site(index);
            line = new Line(
                    code.line(site), waitRules.of(kernel, site, trace.family().generation()));
            known[index] = line;
            return line;
        }
    }

    final Trace trace;
    /** By SIMD, slot and number. */
    final Map<String, Object> waveIndex = new TreeMap<>();

    final Series shaderData;
    final Series otherSimd;
    final TextBuffer realtime = new TextBuffer();
    long realtimeHz;

    private final Path folder;
    private final CodeFile code;
    private final WaitRules waitRules;
    private final StateCounts stateCounts;
    private final Map<TracedKernel, Lines> lines = new HashMap<>();
    private final @Nullable WaveFiles[] slots = new WaveFiles[Wave.PLACES];
    private final Series perf;
    private int otherUnit;

    // Of each start and end of a wave: its time, and a byte each for its CU, SIMD, slot and whether it is a start.
    private final LongList occupancy = new LongList();
    private final List<Address> entries = new ArrayList<>();

    EngineFiles(Trace trace, Path folder, CodeFile code, WaitRules waitRules, StateCounts stateCounts) {
        this.trace = trace;
        this.folder = folder;
        this.code = code;
        this.waitRules = waitRules;
        this.stateCounts = stateCounts;
        this.perf = new Series(folder.resolve("se" + trace.engine() + "_perfcounter.json"), "data");
        this.shaderData = new Series(folder.resolve("shaderdata_" + trace.engine() + "_0.json"), "records");
        this.otherSimd = new Series(folder.resolve("other_simd_se" + trace.engine() + "_0.json"), "instructions");
    }

    @Override
    public Set<RecordKind> wants() {
        return EnumSet.complementOf(EnumSet.of(RecordKind.EVENTS));
    }

    @Override
    public void waveBegan(Wave wave) {
        slot(wave).begin(wave);
    }

    @Override
    public void instructions(Wave wave, Records records) {
        slot(wave).add(records, lines.computeIfAbsent(wave.kernel(), Lines::new));
    }

    @Override
    public void states(Wave wave, States states) {
        slot(wave).add(states, stateCounts);
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        slot(wave).end(wave, end.time(), waveIndex);
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        occupancy.add(time);
        occupancy.add((long) cu << 24 | simd << 16 | slot << 8 | (start ? 1 : 0));
        entries.add(entry);
    }

    @Override
    public void perf(long time, int cu, int bank, int c0, int c1, int c2, int c3) {
        perf.add(time, time, c0, c1, c2, c3, cu, bank);
    }

    @Override
    public void shaderData(long time, int cu, int simd, int slot, int value, int flags) {
        shaderData.add(time, time, Integer.toUnsignedLong(value), cu, simd, slot, flags);
    }

    @Override
    public void realtime(long time, long clock) {
        Json.row(realtime, realtime.size() == 0, time, clock);
    }

    @Override
    public void otherSimd(long time, int cu, Category category, int cycles) {
        if (otherSimd.isEmpty()) otherUnit = cu;
        otherSimd.add(time + cycles, time, cycles, category.code());
    }

    @Override
    public void finished(TraceReport report) {
        perf.finish();
        shaderData.finish("shaderdata", List.of("time", "value", "cu", "simd", "wave_id", "flags"), "");
        otherSimd.finish("OTHER_SIMD_INSTRUCTIONS", List.of("time", "duration", "category"), ",\"wgp\":" + otherUnit);
        realtimeHz = report.get(TraceReport.Count.REALTIME_HZ);
        Arrays.fill(slots, null);
    }

    void writeOccupancy(ToIntFunction<Address> kernelIds, TextBuffer out) {
        for (int i = 0; i < entries.size(); i++) {
            long place = occupancy.get(2 * i + 1);
            Json.row(
                    out,
                    i == 0,
                    occupancy.get(2 * i),
                    place >> 24,
                    place >> 16 & 0xff,
                    place >> 8 & 0xff,
                    place & 1,
                    kernelIds.applyAsInt(entries.get(i)));
        }
    }

    private WaveFiles slot(Wave wave) {
        WaveFiles slot = slots[wave.place()];
        if (slot == null) {
            slot = new WaveFiles(trace.engine(), folder);
            slots[wave.place()] = slot;
        }
        return slot;
    }
}
