package dev.wavesmith.cli;

import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Copies of the corpus's captures that a test may change. */
final class CaptureFolders {
    private CaptureFolders() {}

    /** Copies the files of a case that match a glob. */
    static Path copy(String name, String glob, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path file : files(Corpus.path("sqtt/" + name), glob))
            Files.write(to.resolve(file.getFileName()), Files.readAllBytes(file));
        return to;
    }

    static List<Path> files(Path folder, String glob) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isRegularFile)
                    .filter(file -> folder.getFileSystem()
                            .getPathMatcher("glob:" + glob)
                            .matches(file.getFileName()))
                    .sorted()
                    .toList();
        }
    }
}
