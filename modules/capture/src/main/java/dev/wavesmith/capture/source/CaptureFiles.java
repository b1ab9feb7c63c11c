package dev.wavesmith.capture.source;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.MappedFile;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Dispatch;
import dev.wavesmith.capture.Finding;
import dev.wavesmith.capture.code.CodeLibrary;
import dev.wavesmith.capture.source.FileNames.FolderName;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.EmbeddedCode;
import dev.wavesmith.ireeprof.Bundle;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the parts of a capture under the paths that a user names. */
public final class CaptureFiles {
    private static final int DEEPEST_FOLDER = 32;

    private record Decoded(Path folder, String name, Path onDisk) {}

    private record RawDispatch(Path folder, FolderName name) {}

    private final Diagnostics diagnostics;
    private final CodeLibrary library = new CodeLibrary();
    private final Set<Path> seen = new HashSet<>();
    private final Map<Path, List<Path>> tracesByFolder = new LinkedHashMap<>();
    private final List<Decoded> decodedFolders = new ArrayList<>();
    private final List<Bundle> bundles = new ArrayList<>();
    private final List<Path> files = new ArrayList<>();

    private CaptureFiles(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    public static Capture open(List<Path> paths, List<Path> codeObjects, Diagnostics diagnostics) {
        CaptureFiles found = new CaptureFiles(diagnostics);
        for (Path path : paths) {
            try {
                found.add(path);
            } catch (IOException e) {
                throw InputException.of(path, e);
            }
        }
        found.files.addAll(codeObjects);
        List<Dispatch> dispatches = found.dispatches(found.given(codeObjects));
        requireTrace(dispatches);
        return new Capture(dispatches, found.files, diagnostics);
    }

    private void add(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            addFile(path);
        } else if (!search(path, 0) && !addRenamedTraces(path)) {
            throw new InputException(
                    path + ": no thread trace is in or below this folder: no .att file, and no decoded "
                            + "ui_output folder. `rocprofv3 --att -d OUT -- PROGRAM` makes one");
        }
    }

    private void addFile(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException(file + ": not a regular file; save the trace to a file first");
        }
        if (FileKinds.isElf(file)) {
            throw new InputException(
                    file + ": this is a code object or a program, not a trace; name it with --code-object");
        }
        if (FileKinds.isZip(file)) {
            addArchive(file);
        } else if (!Bundle.matches(file)) {
            addTrace(file);
        } else if (!addBundle(file)) {
            throw new InputException(file + ": this IREE profile holds no thread trace; record one with"
                    + " --device_profiling_mode=executable-traces, or see `wavesmith explain` for what it does hold");
        }
    }

    /** Returns whether the bundle holds a trace. */
    private boolean addBundle(Path file) throws IOException {
        Bundle bundle = new Bundle(file.toString(), MappedFile.map(file));
        if (!BundleTraces.isAnyIn(bundle)) return false;
        if (seen.add(file.toRealPath())) {
            bundles.add(bundle.verify(diagnostics));
            files.add(file);
        }
        return true;
    }

    private void addTrace(Path file) throws IOException {
        if (!seen.add(file.toRealPath())) return;
        Path folder = file.getParent() == null ? Path.of(".") : file.getParent();
        tracesByFolder.computeIfAbsent(folder, _ -> new ArrayList<>()).add(file);
        files.add(file);
    }

    /** A colleague may send decoded folders as a zip file. It stays open for as long as the capture lives. */
    private void addArchive(Path file) throws IOException {
        files.add(file);
        int before = decodedFolders.size();
        try {
            searchArchive(file, FileSystems.newFileSystem(file).getPath("/"), 0);
        } catch (ProviderNotFoundException e) {
            throw new InputException(file + ": this zip file is damaged or cut off", e);
        }
        if (decodedFolders.size() == before) {
            throw new InputException(file + ": the archive holds no decoded ui_output folder; unpack raw traces first");
        }
    }

    private void searchArchive(Path archive, Path folder, int depth) throws IOException {
        if (DecodedFolder.isOne(folder))
            decodedFolders.add(new Decoded(folder, archive + (depth == 0 ? "" : folder.toString()), archive));
        for (Path entry : list(folder)) {
            if (depth < DEEPEST_FOLDER && Files.isDirectory(entry)) searchArchive(archive, entry, depth + 1);
        }
    }

    /** Returns whether there is a trace in or below the folder, or the folder has been searched before. */
    private boolean search(Path folder, int depth) throws IOException {
        if (!seen.add(folder.toRealPath())) return depth == 0;
        boolean found = DecodedFolder.isOne(folder);
        List<Path> entries = list(folder);
        if (found) {
            decodedFolders.add(new Decoded(folder, folder.toString(), folder));
            files.addAll(entries);
        }
        for (Path entry : entries) {
            String name = FileNames.lowerCase(entry);
            // Hidden files include the "._" companions that macOS puts in archives.
            if (name.startsWith(".")) continue;
            if (name.endsWith(".att") && Files.isRegularFile(entry)) {
                addTrace(entry);
                found = true;
            } else if (name.endsWith(Bundle.SUFFIX)
                    && Files.isRegularFile(entry)
                    && Bundle.matches(MappedFile.map(entry))) {
                found |= addBundle(entry);
            } else if (!name.endsWith(".json") && depth < DEEPEST_FOLDER && Files.isDirectory(entry)) {
                if (Files.isReadable(entry)) found |= search(entry, depth + 1);
                else diagnostics.warn(entry + ": permission denied; left out");
            }
        }
        return found;
    }

    private boolean addRenamedTraces(Path folder) throws IOException {
        boolean found = false;
        for (Path file : list(folder)) {
            if (!Files.isRegularFile(file)
                    || !Files.isReadable(file)
                    || FileKinds.traceHeader(file).isEmpty()) continue;
            addTrace(file);
            found = true;
        }
        return found;
    }

    private List<CodeObject> given(List<Path> codeObjects) {
        List<CodeObject> objects = new ArrayList<>();
        for (Path file : codeObjects) {
            List<CodeObject> inside = EmbeddedCode.in(file, diagnostics);
            if (inside.isEmpty()) throw new InputException(file + ": holds no AMDGPU code object");
            objects.addAll(inside);
        }
        return objects;
    }

    private List<Dispatch> dispatches(List<CodeObject> given) {
        List<Dispatch> dispatches = new ArrayList<>();
        List<RawDispatch> raw = new ArrayList<>();
        tracesByFolder.forEach((folder, traces) -> {
            List<Path> siblings = siblings(folder);
            files.addAll(siblings.stream().filter(CaptureFiles::isCode).toList());
            for (RawFolder.Found found : new RawFolder(folder, siblings, library, given).dispatches(traces)) {
                Dispatch dispatch = found.dispatch();
                dispatches.add(dispatch);
                if (!dispatch.traces().isEmpty())
                    raw.add(new RawDispatch(folder, new FolderName(found.agent(), dispatch.number())));
            }
        });
        for (Decoded decoded : decodedFolders) {
            FolderName name = FileNames.decodedFolder(lastName(decoded));
            boolean amongRaw = raw.stream().anyMatch(dispatch -> isWithin(decoded.onDisk, dispatch.folder));
            if (amongRaw && name.agent() == 0 && name.dispatch() == 0) {
                diagnostics.warn(decoded.name + ": left out the decoded files here, which may repeat the raw traces");
                continue;
            }
            if (raw.stream().anyMatch(dispatch -> isCopyOf(dispatch, name, decoded.onDisk))) continue;
            dispatches.add(DecodedFolder.open(decoded.folder, decoded.name, name.dispatch(), library));
        }
        for (Bundle bundle : bundles)
            dispatches.addAll(new BundleTraces(bundle, library, given).dispatches(BundleTraces.records(bundle)));
        return dispatches;
    }

    private static String lastName(Decoded decoded) {
        Path folder = decoded.folder.toAbsolutePath().normalize();
        return String.valueOf((folder.getNameCount() == 0 ? decoded.onDisk : folder).getFileName());
    }

    /** Raw traces win over a decoded copy. An agent's number differs from process to process, unless it is 0. */
    private static boolean isCopyOf(RawDispatch raw, FolderName name, Path decoded) {
        return raw.name.equals(name) && (name.agent() != 0 || isWithin(decoded, raw.folder));
    }

    private static boolean isWithin(Path path, Path folder) {
        return path.toAbsolutePath()
                .normalize()
                .startsWith(folder.toAbsolutePath().normalize());
    }

    private static boolean isCode(Path file) {
        String name = FileNames.lowerCase(file);
        return name.equals(SideFiles.LOADS)
                || name.equals(SideFiles.LISTING)
                || FileNames.code(file).isPresent()
                || name.endsWith(".hsaco")
                || name.endsWith(".co");
    }

    private static List<Path> siblings(Path folder) {
        try {
            List<Path> siblings = list(folder);
            siblings.removeIf(file -> FileNames.lowerCase(file).endsWith(".att") || !Files.isRegularFile(file));
            return siblings;
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    private static void requireTrace(List<Dispatch> dispatches) {
        List<Finding> findings = new ArrayList<>();
        for (Dispatch dispatch : dispatches) {
            if (!dispatch.traces().isEmpty()) return;
            findings.addAll(dispatch.unreadable());
        }
        if (findings.isEmpty()) throw new InputException("the capture holds no trace");
        Finding first = findings.getFirst();
        String more = findings.size() == 1 ? "" : " (and " + (findings.size() - 1) + " more files are unreadable)";
        throw new InputException(first + more + "; " + first.fault().advice() + ": " + first.command());
    }

    static List<Path> list(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(entries::add);
        }
        Collections.sort(entries);
        return entries;
    }
}
