package dev.wavesmith.capture.source;

import dev.wavesmith.base.Groups;
import dev.wavesmith.base.KeyTable;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Finding;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.capture.code.CodeLibrary;
import dev.wavesmith.capture.code.CodeSet;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.ireeprof.Bundle;
import dev.wavesmith.ireeprof.Content;
import dev.wavesmith.ireeprof.Entry;
import dev.wavesmith.ireeprof.Events.TraceRecord;
import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.ireeprof.Metadata.CodeObjectRecord;
import dev.wavesmith.ireeprof.Metadata.LoadRecord;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Header;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The thread traces in an IREE profile bundle, with the code objects and load addresses that it records. */
public final class BundleTraces {
    private record Program(long device, Family family) {}

    private final Bundle bundle;
    private final CodeLibrary library;
    private final List<CodeObject> given;
    private final Map<Program, CodeSet> codeSets = new HashMap<>();

    /** @param given code objects that the user named */
    public BundleTraces(Bundle bundle, CodeLibrary library, List<CodeObject> given) {
        this.bundle = bundle;
        this.library = library;
        this.given = given;
    }

    public static boolean isAnyIn(Bundle bundle) {
        return !records(bundle).isEmpty();
    }

    /** The records of the traces whose format is AMD's. */
    public static List<Entry> records(Bundle bundle) {
        List<Entry> records = bundle.entries(Content.EXECUTABLE_TRACES);
        records.removeIf(record -> record.get(TraceRecord.FORMAT) != TraceRecord.AMDGPU_ATT);
        return records;
    }

    /** The dispatches of some of the {@link #records}, numbered by their event ids. */
    public List<Dispatch> dispatches(List<Entry> records) {
        Groups<List<Entry>> byDispatch = new Groups<>();
        for (Entry record : records) {
            long queue = KeyTable.pair(record.get(TraceRecord.DEVICE), record.get(TraceRecord.QUEUE));
            long submission = record.get(TraceRecord.SUBMISSION);
            byDispatch
                    .computeIfAbsent(
                            record.get(TraceRecord.DISPATCH),
                            submission,
                            queue,
                            record.get(Frame.SESSION),
                            ArrayList::new)
                    .add(record);
        }
        return byDispatch.values().stream().map(this::dispatch).toList();
    }

    /** The name of a record's trace. Ids repeat across sessions, so it also has the record's number. */
    public String name(Entry record) {
        return bundle.name() + " (trace " + Long.toUnsignedString(record.get(TraceRecord.TRACE)) + " in record "
                + record.frame() + ")";
    }

    private Dispatch dispatch(List<Entry> records) {
        long number = records.getFirst().get(TraceRecord.DISPATCH);
        long device = records.getFirst().get(TraceRecord.DEVICE);
        List<Trace> traces = new ArrayList<>();
        List<Finding> unreadable = new ArrayList<>();
        for (Entry record : records) {
            String name = name(record);
            int engine = (int) record.get(TraceRecord.SHADER_ENGINE);
            Header.find(record.tail())
                    .map(Header::family)
                    .ifPresentOrElse(
                            family -> traces.add(new RawTrace(
                                    name,
                                    number,
                                    engine,
                                    family,
                                    record.tailSize(),
                                    record::tail,
                                    code(device, family))),
                            () -> unreadable.add(RawTrace.whyUnreadable(name, record.tail())));
        }
        Family family = traces.isEmpty() ? Family.GFX9 : traces.getFirst().family();
        return new Dispatch(number, bundle.name(), traces, code(device, family), unreadable);
    }

    private synchronized CodeSet code(long device, Family family) {
        return codeSets.computeIfAbsent(new Program(device, family), this::findCode);
    }

    private CodeSet findCode(Program program) {
        Map<Long, Supplier<Code>> named = new HashMap<>();
        for (Entry image : bundle.entries(Content.EXECUTABLE_CODE_OBJECTS)) {
            long id = image.get(CodeObjectRecord.CODE_OBJECT);
            String name = bundle.name() + " (code object " + Long.toUnsignedString(id) + ")";
            named.putIfAbsent(
                    id, () -> library.elf(CodeObject.of(name, image.tail()), id, Optional.empty(), program.family));
        }
        List<Load> loads = new ArrayList<>();
        for (Entry load : bundle.entries(Content.EXECUTABLE_CODE_OBJECT_LOADS)) {
            if (load.get(LoadRecord.DEVICE) != program.device) continue;
            loads.add(
                    new Load(load.get(LoadRecord.CODE_OBJECT), load.get(LoadRecord.DELTA), load.get(LoadRecord.SIZE)));
        }
        Supplier<List<Code>> unnamed = () -> given.stream()
                .map(object -> library.elf(object, 0, Optional.empty(), program.family))
                .toList();
        return new CodeSet(library, program.family, named, unnamed, loads);
    }
}
