package dev.wavesmith.capture.source;

import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the source files that a code object's debug information names.
 *
 * <p>Whoever made the capture chose those names, so none is opened as it stands. A file comes either from the
 * snapshots that rocprofv3 put in the capture, or from within a folder that the user named.
 */
public final class SourceFiles {
    /** The index of a decoded folder's snapshots: a tree of path segments whose leaves name the copies. */
    public static final String SNAPSHOTS = "snapshots.json";

    public static final String SNAPSHOT_PREFIX = "source_";

    private static final long MOST_BYTES = 16 << 20;
    /** A named folder may hold keys and settings too, which no debug path shall reach. */
    private static final Set<String> SOURCE_SUFFIXES = Set.of(
            "asm", "c", "c++", "cc", "cl", "comp", "cpp", "cu", "cuh", "cxx", "def", "f", "f03", "f08", "f90", "f95",
            "glsl", "h", "h++", "hh", "hip", "hlsl", "hpp", "hxx", "inc", "inl", "ipp", "jl", "ll", "llir", "metal",
            "mlir", "mojo", "py", "rs", "s", "tcc", "tpp", "ttgir", "ttir", "zig");

    private final Map<List<String>, Path> snapshots = new HashMap<>();
    private final List<Path> folders = new ArrayList<>();

    private SourceFiles() {}

    /** Looks in the decoded folders among or beside {@code captureFiles}, then in {@code folders}. */
    public static SourceFiles of(List<Path> captureFiles, List<Path> folders, Diagnostics diagnostics) {
        SourceFiles sources = new SourceFiles();
        for (Path folder : folders) {
            try {
                sources.folders.add(folder.toRealPath());
                if (!Files.isDirectory(folder)) throw new InputException(folder + ": is not a folder");
            } catch (IOException e) {
                throw InputException.of(folder, e);
            }
        }
        for (Path folder : decodedFolders(captureFiles)) {
            try {
                if (isPlainFile(folder.resolve(SNAPSHOTS))) sources.readSnapshots(folder);
            } catch (InputException e) {
                diagnostics.warn(String.valueOf(e.getMessage()));
            }
        }
        return sources;
    }

    /** The folders that hold {@code files}, and the {@code ui_output} folders in those. */
    static Set<Path> decodedFolders(List<Path> files) {
        Set<Path> parents = new TreeSet<>();
        for (Path file : files)
            parents.add(Files.isDirectory(file) ? file : file.toAbsolutePath().resolveSibling(""));
        Set<Path> found = new TreeSet<>(parents);
        for (Path parent : parents) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(parent, "ui_output*")) {
                for (Path child : children) {
                    if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) found.add(child);
                }
            } catch (IOException e) {
                throw InputException.of(parent, e);
            }
        }
        return found;
    }

    /** The file at hand for a debug path. In a named folder, the longest tail of the path that exists wins. */
    public Optional<Path> find(String debugPath) {
        List<String> segments = segments(debugPath);
        Path snapshot = snapshots.get(segments);
        if (snapshot != null) return Optional.of(snapshot);
        for (int from = 0; from < segments.size(); from++) {
            for (Path folder : folders) {
                Optional<Path> file = within(folder, segments.subList(from, segments.size()));
                if (file.isPresent()) return file;
            }
        }
        return Optional.empty();
    }

    /** A path's parts, with {@code .} and {@code ..} worked out. */
    public static List<String> segments(String path) {
        List<String> segments = new ArrayList<>();
        for (String segment : path.split("[/\\\\]", -1)) {
            if (segment.equals("..") && !segments.isEmpty()) segments.removeLast();
            if (!segment.isEmpty() && !segment.equals(".") && !segment.equals("..")) segments.add(segment);
        }
        return segments;
    }

    private void readSnapshots(Path folder) {
        JsonFile.read(folder.resolve(SNAPSHOTS), (_, value) -> {
            if (value.currentToken() != JsonToken.VALUE_STRING) return;
            String copy = value.getText();
            if (!copy.matches(SNAPSHOT_PREFIX + "[^/\\\\\\x00]+") || !isPlainFile(folder.resolve(copy))) return;
            List<String> path = new ArrayList<>();
            for (JsonStreamContext at = value.getParsingContext(); !at.inRoot(); at = at.getParent())
                path.addFirst(at.getCurrentName());
            snapshots.putIfAbsent(segments(String.join("/", path)), folder.resolve(copy));
        });
    }

    private static Optional<Path> within(Path folder, List<String> tail) {
        try {
            // Links are resolved first, so that one in the folder cannot lead out of it.
            Path file = folder.resolve(String.join("/", tail)).toRealPath();
            String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
            boolean isSource =
                    name.contains(".") && SOURCE_SUFFIXES.contains(name.substring(name.lastIndexOf('.') + 1));
            return isSource && file.startsWith(folder) && isPlainFile(file) ? Optional.of(file) : Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static boolean isPlainFile(Path file) {
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && Files.isReadable(file)
                && file.toFile().length() <= MOST_BYTES;
    }
}
