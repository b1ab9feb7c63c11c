package dev.wavesmith.capture.source;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.MappedFile;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Finding;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.capture.code.Code;
import dev.wavesmith.capture.code.CodeLibrary;
import dev.wavesmith.capture.code.CodeSet;
import dev.wavesmith.capture.source.FileNames.CodeName;
import dev.wavesmith.capture.source.FileNames.TraceName;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.sqtt.Load;
import dev.wavesmith.sqtt.token.Family;
import dev.wavesmith.sqtt.token.Header;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The raw traces in one folder, grouped into dispatches, with the code that lies beside them. */
final class RawFolder {
    /** What tells one dispatch's files from another's. */
    record Key(String process, long agent, long dispatch) {}

    private record Named(Path file, TraceName name) {}

    private record Program(String prefix, Family family) {}

    private static final Comparator<Named> ORDER = Comparator.comparing((Named trace) -> trace.name.process())
            .thenComparingLong(trace -> trace.name.dispatch())
            .thenComparingLong(trace -> trace.name.agent())
            .thenComparingInt(trace -> trace.name.engine())
            .thenComparing(Named::file);

    private final Path folder;
    private final List<Path> siblings;
    private final CodeLibrary library;
    private final List<CodeObject> given;
    private final Map<Program, CodeSet> codeSets = new HashMap<>();

    /**
     * @param siblings the folder's files that are no traces
     * @param given code objects that the user named
     */
    RawFolder(Path folder, List<Path> siblings, CodeLibrary library, List<CodeObject> given) {
        this.folder = folder;
        this.siblings = siblings;
        this.library = library;
        this.given = given;
    }

    Map<Key, Dispatch> dispatches(List<Path> traces) {
        List<Named> sorted = new ArrayList<>();
        for (Path file : traces) sorted.add(new Named(file, FileNames.trace(file)));
        sorted.sort(ORDER);
        Map<Key, List<Named>> groups = new LinkedHashMap<>();
        for (Named trace : sorted) {
            Key key = new Key(trace.name.process(), trace.name.agent(), trace.name.dispatch());
            groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(trace);
        }
        Map<Key, Dispatch> dispatches = new LinkedHashMap<>();
        groups.forEach((key, files) -> dispatches.put(key, dispatch(key, files)));
        return dispatches;
    }

    private Dispatch dispatch(Key key, List<Named> files) {
        List<Trace> traces = new ArrayList<>();
        List<Finding> unreadable = new ArrayList<>();
        for (Named named : files) {
            Path file = named.file;
            try {
                Optional<Header> header = FileKinds.traceHeader(file);
                if (header.isEmpty()) {
                    unreadable.add(RawTrace.whyUnreadable(file.toString(), MappedFile.map(file)));
                    continue;
                }
                Family family = header.get().family();
                int engine = named.name.engine() == FileNames.NONE ? traces.size() : named.name.engine();
                traces.add(new RawTrace(
                        file.toString(),
                        key.dispatch,
                        engine,
                        family,
                        Files.size(file),
                        () -> MappedFile.map(file),
                        code(key.process, family)));
            } catch (IOException e) {
                throw InputException.of(file, e);
            }
        }
        CodeSet code = code(
                key.process, traces.isEmpty() ? Family.GFX9 : traces.getFirst().family());
        String origin = key.process.isEmpty()
                ? folder.toString()
                : folder.resolve(key.process + "*").toString();
        return new Dispatch(key.dispatch, origin, traces, code, unreadable);
    }

    private CodeSet code(String prefix, Family family) {
        return codeSets.computeIfAbsent(new Program(prefix, family), this::findCode);
    }

    private CodeSet findCode(Program process) {
        Map<Long, Supplier<Code>> named = new HashMap<>();
        List<Path> others = new ArrayList<>();
        List<Load> loads = List.of();
        Optional<Path> listing = Optional.empty();
        for (Path file : siblings) {
            Optional<CodeName> name =
                    FileNames.code(file).filter(code -> code.process().equals(process.prefix));
            if (name.isPresent() && named.putIfAbsent(name.get().id(), () -> open(file, process.family)) == null)
                continue;
            switch (FileNames.lowerCase(file)) {
                case SideFiles.LOADS -> loads = SideFiles.loads(file);
                case SideFiles.LISTING -> listing = Optional.of(file);
                default -> others.add(file);
            }
        }
        listing.ifPresent(file -> SideFiles.listing(file)
                .forEach((id, rows) -> named.putIfAbsent(
                        id, () -> library.listing(file.toString(), id, rows, Funcmap.EMPTY, process.family))));
        return new CodeSet(library, process.family, named, () -> unnamed(others, process.family), loads);
    }

    /** The code that the user named, then any other code object in the folder: a renamed one, or another process's. */
    private List<Code> unnamed(List<Path> others, Family family) {
        List<Code> codes = new ArrayList<>();
        for (CodeObject object : given) codes.add(library.elf(object, 0, Optional.empty(), family));
        for (Path file : others) {
            try {
                if (FileKinds.isElf(file)) codes.add(open(file, family));
            } catch (IOException | InputException e) {
                // Nothing said that this file belongs to the capture: it may be a host program, or not ours to read.
            }
        }
        return codes;
    }

    private Code open(Path file, Family family) {
        Optional<CodeName> name = FileNames.code(file);
        return library.elf(
                CodeObject.open(file), name.map(CodeName::id).orElse(0L), name.flatMap(CodeName::target), family);
    }
}
