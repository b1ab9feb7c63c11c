package dev.wavesmith.sqtt.decode;

import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.CodeImage;
import dev.wavesmith.sqtt.code.CodeSource;
import dev.wavesmith.sqtt.code.Site;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Field;
import dev.wavesmith.sqtt.token.Header;
import dev.wavesmith.sqtt.wave.WavePart;
import dev.wavesmith.sqtt.wave.WaveStart;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds each wave's kernel, has its parts stitched, and gives them to the sink. */
final class WaveDelivery {
    private record Open(Wave wave, long entryPc, Stitcher stitcher) {}

    /** A wave with fewer records says too little about which kernel it ran. */
    private static final int LEAST_RECORDS_TO_GUESS = 2;

    private static final int MOST_GUESSING_ROUNDS = 8;

    private final CodeSource code;
    private final LoadMap loads;
    private final TraceSink sink;
    private final TraceReport report;
    private final boolean wantsRecords;
    private final boolean wantsStates;
    private final Stitcher.Context context;
    private final @Nullable Open[] open = new Open[Wave.PLACES];
    private final Map<Address, TracedKernel> kernels = new HashMap<>();
    private final Map<Address, Integer> guessingRounds = new HashMap<>();

    WaveDelivery(Header header, CodeSource code, LoadMap loads, TraceSink sink, TraceReport report) {
        this.code = code;
        this.loads = loads;
        this.sink = sink;
        this.report = report;
        this.wantsRecords = sink.wants().contains(RecordKind.INSTRUCTIONS);
        this.wantsStates = sink.wants().contains(RecordKind.STATES);
        this.context = new Stitcher.Context(
                header.family(), header.get(Field.NO_BARRIER_WAITS) != 0, wantsStates, report, new PlaceFinder());
    }

    void deliver(WavePart part, int cu, long entryPc) {
        int place = Wave.place(part.start().simd(), part.start().slot());
        Open current = open[place];
        if (current == null) open[place] = current = begin(part, cu, entryPc);
        if (wantsRecords || wantsStates) {
            Open stitched = current;
            current.stitcher.stitch(part, pc -> siteAt(stitched, pc));
            Records records = part.records();
            if (wantsRecords && records.size() > 0) sink.instructions(current.wave, records);
            if (wantsStates && part.states().size() > 0) sink.states(current.wave, part.states());
        }
        report.add(
                TraceReport.Count.RECORDS,
                wantsRecords || wantsStates ? part.records().size() : part.settled());
        WaveEnd end = part.end();
        if (end == null) return;
        open[place] = null;
        report.countWave(end);
        sink.waveEnded(current.wave, end);
    }

    private Open begin(WavePart part, int cu, long entryPc) {
        WaveStart start = part.start();
        Address entry = loads.resolve(entryPc);
        TracedKernel kernel = kernels.get(entry);
        if (kernel == null) kernel = code.kernelAt(entry);
        boolean launched = start.origin() == WaveStart.Origin.LAUNCH;
        if (kernel.image() == null && launched) kernel = guess(entry, part, kernel);
        kernels.put(entry, kernel);
        Wave wave = new Wave(start.number(), cu, start.simd(), start.slot(), start.time(), entry, kernel);
        sink.waveBegan(wave);
        return new Open(wave, entryPc, new Stitcher(context, wave, launched));
    }

    /** The one kernel whose code explains all of a wave's records up to its first indirect jump, if there is one. */
    private TracedKernel guess(Address entry, WavePart part, TracedKernel withoutCode) {
        int end = part.anchors().size() > 0
                ? part.anchors().record(0)
                : part.records().size();
        if (end < LEAST_RECORDS_TO_GUESS || guessingRounds.merge(entry, 1, Integer::sum) > MOST_GUESSING_ROUNDS) {
            return withoutCode;
        }
        TracedKernel found = null;
        for (TracedKernel kernel : code.guessesFor(entry)) {
            if (new Lookahead(kernel, part.records()).reach(kernel.entrySite(), 0, end) < end) continue;
            if (found != null) return withoutCode;
            found = kernel;
        }
        return found == null ? withoutCode : found;
    }

    private @Nullable Site siteAt(Open current, long pc) {
        TracedKernel kernel = current.wave.kernel();
        Address address = loads.resolve(pc);
        boolean sameObject = address.codeObject() == current.wave.entry().codeObject();
        CodeImage image = sameObject ? kernel.image() : code.image(address.codeObject());
        if (image == null) return null;
        // A kernel that was found by guessing has no load address but the one that its entry implies.
        return kernel.siteFrom(image, sameObject ? pc - current.entryPc + kernel.entry() : address.vaddr());
    }
}
