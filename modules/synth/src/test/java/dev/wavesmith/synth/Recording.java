package dev.wavesmith.synth;

import dev.wavesmith.base.Parallel;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.capture.code.CodeLibrary;
import dev.wavesmith.capture.code.Listing;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.sqtt.Address;
import dev.wavesmith.sqtt.Category;
import dev.wavesmith.sqtt.Event;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.RecordKind;
import dev.wavesmith.sqtt.Records;
import dev.wavesmith.sqtt.States;
import dev.wavesmith.sqtt.TraceDecoder;
import dev.wavesmith.sqtt.TraceReport;
import dev.wavesmith.sqtt.TraceSink;
import dev.wavesmith.sqtt.Wave;
import dev.wavesmith.sqtt.WaveEnd;
import dev.wavesmith.sqtt.code.CodeSource;
import dev.wavesmith.sqtt.code.TracedKernel;
import dev.wavesmith.sqtt.token.Header;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Encodes a run of a kernel that is given as text, four bytes an instruction, and keeps all that the decoder finds. */
final class Recording implements TraceSink {
    static final long LOAD_ADDRESS = 0x7f00_0000_0000L;
    static final long ENTRY = 0x100;
    static final long UNRESOLVED = -1;

    record Instruction(long address, Category category, long time, int stall, int duration) {
        long issue() {
            return time + stall;
        }
    }

    static final class TracedWave {
        final List<Instruction> instructions = new ArrayList<>();
        long begin;
        long stateCycles;
        WaveEnd end;
    }

    final List<String> shaderData = new ArrayList<>();
    final List<String> events = new ArrayList<>();
    final List<String> occupancy = new ArrayList<>();
    TraceReport report;

    private final SortedMap<Long, TracedWave> waves = new TreeMap<>();

    static Recording of(Header header, String kernel, Consumer<Run> plan) {
        return of(header, kernel, 1, plan);
    }

    static Recording of(Header header, String kernel, int threads, Consumer<Run> plan) {
        List<Listing.Row> rows = new ArrayList<>();
        kernel.lines().forEach(text -> rows.add(new Listing.Row(ENTRY + 4L * rows.size(), 4, text, "")));
        CodeLibrary library = new CodeLibrary();
        Code code = library.listing("kernel", 1, rows, Funcmap.EMPTY, header.family());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Emitter emitter = new Emitter(header, bytes)) {
            emitter.load(0, new Load(1, LOAD_ADDRESS, 0x10000), false);
            emitter.dispatch(0, LOAD_ADDRESS + ENTRY, 64);
            Run run = new Run(code, LOAD_ADDRESS, ENTRY, emitter);
            plan.accept(run);
            run.finish();
        }
        CodeSource source = new CodeSource() {
            @Override
            public TracedKernel kernelAt(Address entry) {
                return entry.codeObject() == 1
                        ? library.kernel(code, entry.vaddr(), header.family())
                        : TracedKernel.withoutCode(entry);
            }
        };
        Recording recording = new Recording();
        TraceDecoder decoder = new TraceDecoder(MemorySegment.ofArray(bytes.toByteArray()), source, recording);
        Parallel.map(Stream.generate(() -> decoder).limit(threads).toList(), threads, shared -> {
            shared.run();
            return shared;
        });
        return recording;
    }

    /** In the order in which they began. */
    List<TracedWave> waves() {
        return List.copyOf(waves.values());
    }

    @Override
    public Set<RecordKind> wants() {
        return EnumSet.allOf(RecordKind.class);
    }

    @Override
    public void waveBegan(Wave wave) {
        waves.computeIfAbsent(wave.number(), _ -> new TracedWave()).begin = wave.begin();
    }

    @Override
    public void instructions(Wave wave, Records records) {
        for (int i = 0; i < records.size(); i++) {
            long address = records.isResolved(i)
                    ? wave.kernel().site(records.site(i)).line().address()
                    : UNRESOLVED;
            waves.get(wave.number())
                    .instructions
                    .add(new Instruction(
                            address, records.category(i), records.time(i), records.stall(i), records.duration(i)));
        }
    }

    @Override
    public void states(Wave wave, States states) {
        for (int i = 0; i < states.size(); i++) waves.get(wave.number()).stateCycles += states.cycles(i);
    }

    @Override
    public void waveEnded(Wave wave, WaveEnd end) {
        waves.get(wave.number()).end = end;
    }

    @Override
    public void occupancy(long time, int cu, int simd, int slot, boolean start, Address entry) {
        occupancy.add(time + (start ? " start" : " end"));
    }

    @Override
    public void shaderData(long time, int cu, int simd, int slot, int value, int flags) {
        shaderData.add("%d cu%d simd%d slot%d %x flags%d".formatted(time, cu, simd, slot, value, flags));
    }

    @Override
    public void event(Event event) {
        events.add(event.time() + " " + event.name());
    }

    @Override
    public void finished(TraceReport finished) {
        report = finished;
    }
}
