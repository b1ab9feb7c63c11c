package dev.wavesmith.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Adds files and folders to a folder, whole or not at all, and never over anything that is there. */
public final class OutputFolder {
    private OutputFolder() {}

    /** Produces the entries, in an empty folder. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Path folder) throws IOException;
    }

    /**
     * Writes in a hidden folder and moves the entries at the end. {@code target} is made if it is missing.
     *
     * @param entries relative paths: all that {@code content} may produce
     */
    public static void write(Path target, List<Path> entries, Content content) {
        if (Files.exists(target) && !Files.isDirectory(target)) throw new InputException(target + ": is not a folder");
        for (Path entry : entries) {
            if (Files.exists(target.resolve(entry), LinkOption.NOFOLLOW_LINKS)) {
                throw new InputException(target.resolve(entry) + ": exists; remove it, or write somewhere else");
            }
        }
        try {
            stage(target, entries, content);
        } catch (IOException e) {
            throw InputException.of(target, e);
        } catch (UncheckedIOException e) {
            throw InputException.of(target, Objects.requireNonNull(e.getCause()));
        }
    }

    private static void stage(Path target, List<Path> entries, Content content) throws IOException {
        Path partial = Files.createTempDirectory(Files.createDirectories(target), ".wavesmith-");
        Thread onInterrupt = new Thread(() -> delete(partial));
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        try {
            content.writeTo(partial);
            for (Path entry : entries) {
                if (!Files.exists(partial.resolve(entry))) continue;
                Files.createDirectories(target.resolve(entry).resolveSibling(""));
                Files.move(partial.resolve(entry), target.resolve(entry));
            }
        } finally {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
            delete(partial);
        }
    }

    /** Deletes a folder with all that is in it, or a file. */
    public static void delete(Path folder) {
        if (!Files.exists(folder)) return;
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path each : all.sorted(Comparator.reverseOrder()).toList()) Files.deleteIfExists(each);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
