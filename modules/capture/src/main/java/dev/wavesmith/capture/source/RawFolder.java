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
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The raw traces in one folder, grouped into dispatches, with the code that lies beside them. */
final class RawFolder {
    /** A dispatch, and the GPU that ran it. */
    record Found(long agent, Dispatch dispatch) {}

    private record Named(Path file, TraceName name) implements Comparable<Named> {
        int compareDispatch(Named other) {
            int order = name.process().compareTo(other.name.process());
            if (order == 0) order = Long.compare(name.dispatch(), other.name.dispatch());
            return order != 0 ? order : Long.compare(name.agent(), other.name.agent());
        }

        @Override
        public int compareTo(Named other) {
            int order = compareDispatch(other);
            if (order == 0) order = Integer.compare(name.engine(), other.name.engine());
            return order != 0 ? order : file.compareTo(other.file);
        }
    }

    private final Path folder;
    private final List<Path> siblings;
    private final CodeLibrary library;
    private final List<CodeObject> given;
    /** By process and family. */
    private final Map<List<?>, CodeSet> codeSets = new HashMap<>();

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

    List<Found> dispatches(List<Path> traces) {
        List<Named> sorted = new ArrayList<>();
        for (Path file : traces) sorted.add(new Named(file, FileNames.trace(file)));
        Collections.sort(sorted);
        List<Found> found = new ArrayList<>();
        for (int first = 0, end = 0; first < sorted.size(); first = end) {
            while (end < sorted.size() && sorted.get(end).compareDispatch(sorted.get(first)) == 0) end++;
            found.add(new Found(sorted.get(first).name.agent(), dispatch(sorted.subList(first, end))));
        }
        return found;
    }

    private Dispatch dispatch(List<Named> files) {
        TraceName key = files.getFirst().name;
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
                        key.dispatch(),
                        engine,
                        family,
                        Files.size(file),
                        () -> MappedFile.map(file),
                        code(key.process(), family)));
            } catch (IOException e) {
                throw InputException.of(file, e);
            }
        }
        CodeSet code = code(
                key.process(),
                traces.isEmpty() ? Family.GFX9 : traces.getFirst().family());
        String origin = key.process().isEmpty()
                ? folder.toString()
                : folder.resolve(key.process() + "*").toString();
        return new Dispatch(key.dispatch(), origin, traces, code, unreadable);
    }

    private CodeSet code(String prefix, Family family) {
        return codeSets.computeIfAbsent(List.of(prefix, family), _ -> findCode(prefix, family));
    }

    private CodeSet findCode(String prefix, Family family) {
        Map<Long, Supplier<Code>> named = new HashMap<>();
        List<Path> others = new ArrayList<>();
        List<Load> loads = List.of();
        Optional<Path> listing = Optional.empty();
        for (Path file : siblings) {
            Optional<CodeName> name =
                    FileNames.code(file).filter(code -> code.process().equals(prefix));
            if (name.isPresent() && named.putIfAbsent(name.get().id(), () -> open(file, family)) == null) continue;
            switch (FileNames.lowerCase(file)) {
                case SideFiles.LOADS -> loads = SideFiles.loads(file);
                case SideFiles.LISTING -> listing = Optional.of(file);
                default -> others.add(file);
            }
        }
        listing.ifPresent(file -> SideFiles.listing(file)
                .forEach((id, rows) -> named.putIfAbsent(
                        id, () -> library.listing(file.toString(), id, rows, Funcmap.EMPTY, family))));
        return new CodeSet(library, family, named, () -> unnamed(others, family), loads);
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
