package dev.wavesmith.export.rocprofv3;

import dev.wavesmith.capture.source.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Copies of the source files, and the tree of their paths by which a viewer finds them. */
final class Snapshots {
    private static final int LONGEST_NAME = 100;

    private Snapshots() {}

    /** Only what {@code sources} allows is copied. */
    static void write(Set<String> debugPaths, SourceFiles sources, Path folder) throws IOException {
        Map<String, Object> tree = new TreeMap<>();
        int copies = 0;
        for (String debugPath : debugPaths) {
            Optional<Path> file = sources.find(debugPath);
            List<String> segments = new ArrayList<>(SourceFiles.segments(debugPath));
            if (file.isEmpty() || segments.isEmpty()) continue;
            String name = segments.getLast().replaceAll("[^\\w.+-]", "_");
            String copy = SourceFiles.SNAPSHOT_PREFIX + copies++ + "_"
                    + name.substring(Math.max(0, name.length() - LONGEST_NAME));
            Files.copy(file.get(), folder.resolve(copy));
            if (debugPath.startsWith("/")) segments.addFirst("/");
            Json.put(tree, segments, copy);
        }
        if (copies > 0) TextFile.write(folder.resolve(SourceFiles.SNAPSHOTS), out -> Json.write(tree, out));
    }
}
