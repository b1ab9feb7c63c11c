package dev.wavesmith.capture.source;

import com.fasterxml.jackson.core.JsonParser;
import dev.wavesmith.base.InputException;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceReport.Count;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.WaveState;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the files of waves in a decoded folder. Their records have been stitched already. */
final class DecodedWaves {
    private static final int NO_LINE = 0;

    private final DecodedCode code;
    private final TraceSink sink;
    private final TraceReport report;
    private final Records records = new Records();
    private final States states = new States();
    private final Map<String, Long> facts = new HashMap<>();
    private final Map<TracedKernel, Map<Integer, Site>> sitesByLine = new HashMap<>();
    private int count;

    DecodedWaves(DecodedCode code, TraceSink sink, TraceReport report) {
        this.code = code;
        this.sink = sink;
        this.report = report;
    }

    static int category(long code) {
        return code > 0 && code < Category.COUNT ? (int) code : Category.NONE.code();
    }

    int count() {
        return count;
    }

    void read(Path file) {
        records.resize(0);
        states.truncate(0);
        facts.clear();
        try {
            JsonFile.read(file, this::field);
        } catch (InputException e) {
            report.add(Count.UNREADABLE_WAVES, 1);
            return;
        }
        Address entry = Address.UNKNOWN;
        for (int i = 0; i < records.size() && entry.equals(Address.UNKNOWN); i++) entry = code.line(records.site(i));
        TracedKernel kernel = code.code().kernelAt(entry);
        Wave wave = new Wave(
                count++,
                (int) fact("cu"),
                (int) fact("simd") & 3,
                (int) fact("slot") & 31,
                fact("begin"),
                entry,
                kernel);
        resolve(wave);
        WaveEnd end = new WaveEnd(fact("end"), true, false, 0);
        report.countWave(end);
        report.add(Count.RECORDS, records.size());
        sink.waveBegan(wave);
        if (records.size() > 0 && sink.wants().contains(RecordKind.INSTRUCTIONS)) sink.instructions(wave, records);
        if (states.size() > 0 && sink.wants().contains(RecordKind.STATES)) sink.states(wave, states);
        sink.waveEnded(wave, end);
    }

    private void field(String name, JsonParser value) throws IOException {
        switch (name) {
            case "instructions" ->
                JsonFile.rows(value, row -> {
                    records.add(row[0], category(row[1]), row[2], row[3]);
                    // The site holds the line number until the kernel is known.
                    records.setSite(records.size() - 1, Math.clamp(row[4], NO_LINE, Integer.MAX_VALUE));
                });
            case "timeline" ->
                JsonFile.rows(value, row -> {
                    boolean known = row[0] >= WaveState.IDLE.code() && row[0] <= WaveState.STALL.code();
                    states.add(known ? WaveState.of((int) row[0]) : WaveState.IDLE, row[1]);
                });
            default -> facts.put(name, value.getValueAsLong());
        }
    }

    private long fact(String name) {
        return facts.getOrDefault(name, 0L);
    }

    /** Turns line numbers into sites, and joins the two records that newer decoders give a gfx9 barrier. */
    private void resolve(Wave wave) {
        Map<Integer, Site> known = sitesByLine.computeIfAbsent(wave.kernel(), _ -> new HashMap<>());
        int kept = 0;
        int unresolved = 0;
        for (int i = 0; i < records.size(); i++) {
            Site site = known.computeIfAbsent(records.site(i), line -> site(wave.kernel(), code.line(line)));
            if (site != null && kept > 0 && isBarrierExit(site, kept - 1, i)) {
                long cycles = records.end(i) - records.time(kept - 1);
                records.set(kept - 1, records.time(kept - 1), Category.IMMED.code(), cycles, cycles);
                continue;
            }
            if (kept < i) records.copy(i, records, kept, 1);
            if (site == null && records.category(kept) != Category.CONTEXT) unresolved++;
            records.setSite(kept, site == null ? records.categoryCode(kept) : site.index());
            kept++;
        }
        records.resize(kept);
        if (wave.kernel().image() == null) report.addMissingCode(wave.entry(), unresolved);
        else report.add(Count.RECORDS_LOST, unresolved);
    }

    private boolean isBarrierExit(Site site, int before, int index) {
        return site.line().kind() == Kind.BARRIER
                && records.site(before) == site.index()
                && records.category(before) == Category.MESSAGE
                && records.category(index) == Category.IMMED;
    }

    private @Nullable Site site(TracedKernel kernel, Address address) {
        Code image = address.equals(Address.UNKNOWN) ? null : code.code().image(address.codeObject());
        return image == null ? null : kernel.siteFrom(image, address.vaddr());
    }
}
