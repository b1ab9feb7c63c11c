package dev.wavesmith.base;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file whole or not at all, and never over an input. */
public final class OutputFile {
    private OutputFile() {}

    /** Produces a file's content. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Writes beside {@code target} and renames at the end, so that a failure or Ctrl-C leaves the old file. */
    public static void write(Path target, Collection<Path> inputs, Content content) {
        try {
            if (!Files.exists(target)) {
                replace(target, content);
            } else if (Files.isRegularFile(target)) {
                refuseInputs(target, inputs);
                replace(target.toRealPath(), content);
            } else {
                // A device or a pipe cannot be renamed over.
                try (OutputStream out = Files.newOutputStream(target)) {
                    content.writeTo(out);
                }
            }
        } catch (IOException e) {
            throw InputException.of(target, e);
        } catch (UncheckedIOException e) {
            throw InputException.of(target, Objects.requireNonNull(e.getCause()));
        }
    }

    private static void refuseInputs(Path target, Collection<Path> inputs) throws IOException {
        for (Path input : inputs) {
            if (Files.exists(input) && Files.isSameFile(input, target)) {
                throw new InputException(target + ": is an input; name another file for the output");
            }
        }
    }

    private static void replace(Path target, Content content) throws IOException {
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path partial = target.resolveSibling(".wavesmith-" + unique + ".partial");
        partial.toFile().deleteOnExit();
        try {
            try (OutputStream out = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
                keepPermissions(target, partial);
                content.writeTo(out);
            }
            Files.move(partial, target, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static void keepPermissions(Path old, Path replacement) throws IOException {
        if (Files.exists(old) && Files.getFileAttributeView(old, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(replacement, Files.getPosixFilePermissions(old));
        }
    }
}
