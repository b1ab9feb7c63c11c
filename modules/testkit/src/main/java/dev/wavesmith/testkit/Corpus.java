package dev.wavesmith.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Real inputs with the reference tools' results: {@code WAVESMITH_CORPUS}, or shared/corpus beside the checkout. */
public final class Corpus {
    /** A property that names a folder with other projects' kernels, each in a folder named for its target. */
    public static final String SHIPPED = "wavesmith.shipped";

    private Corpus() {}

    /** The root of the checkout. */
    public static Path project() {
        return Path.of(System.getProperty("wavesmith.root", "."))
                .toAbsolutePath()
                .normalize();
    }

    /** A file or folder of the corpus, such as {@code "sqtt/gfx1100_gemm"}. */
    public static Path path(String relative) {
        String named = System.getenv("WAVESMITH_CORPUS");
        Path root = named != null ? Path.of(named) : project().resolveSibling("shared/corpus");
        Path path = root.resolve(relative);
        Needs.require(Files.exists(path), "the corpus has no " + path + "; set WAVESMITH_CORPUS");
        return path;
    }

    /** The case folders of one part of the corpus, by name. */
    public static List<Path> cases(String part) {
        try (Stream<Path> entries = Files.list(path(part))) {
            return entries.filter(Files::isDirectory).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The assembly files, each in a folder named for its target. */
    public static List<Path> kernels() {
        return filesUnder(path("asm"), ".s");
    }

    /** The files of one kind in the folder that {@link #SHIPPED} names. There is at least one. */
    public static List<Path> shipped(String suffix) {
        List<Path> files = filesUnder(Path.of(System.getProperty(SHIPPED)), suffix);
        if (files.isEmpty()) throw new AssertionError(SHIPPED + " names a folder without " + suffix + " files");
        return files;
    }

    private static List<Path> filesUnder(Path folder, String suffix) {
        try (Stream<Path> entries = Files.walk(folder)) {
            return entries.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
