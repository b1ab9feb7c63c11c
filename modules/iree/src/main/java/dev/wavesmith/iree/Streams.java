package dev.wavesmith.iree;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Spool;
import dev.wavesmith.base.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.IntSupplier;

/** Where a tool reads, writes and warns. */
public record Streams(InputStream in, OutputStream out, PrintStream err) {
    static final int OK = 0;
    /** Both tools end every failure that is not one of usage with this status. */
    static final int FAILED = 1;

    /** Maps a file or a pipe; "-" is stdin. */
    MemorySegment map(String path) {
        return path.equals("-") ? Spool.map(in::transferTo) : Spool.map(path(path));
    }

    /** The file that an argument names, which may lie behind stdin. */
    static Path input(String path) {
        return path(path.equals("-") ? "/dev/stdin" : path);
    }

    static Path path(String path) {
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw new InputException(path + ": is not a valid path in this locale", e);
        }
    }

    static String nameOf(String path) {
        return path.equals("-") ? "stdin" : path;
    }

    Diagnostics warnings(String tool) {
        return message -> err.println(tool + ": warning: " + Texts.printable(message));
    }

    /** Runs a tool's work, and turns a failure into one line and an exit status. */
    int run(String tool, IntSupplier work) {
        String message;
        try {
            return work.getAsInt();
        } catch (InputException e) {
            message = String.valueOf(e.getMessage());
        } catch (UncheckedIOException e) {
            String cause = String.valueOf(Objects.requireNonNull(e.getCause()).getMessage());
            // The reader has seen enough, as `head` has.
            if (cause.equals("Broken pipe")) return OK;
            message = "cannot write the output: " + cause;
        }
        err.println(tool + ": error: " + Texts.printable(message));
        return FAILED;
    }

    /** Prints a text that is kept beside this package's classes. */
    int printResource(String name) {
        try (InputStream text = Objects.requireNonNull(Streams.class.getResourceAsStream(name))) {
            text.transferTo(out);
            return OK;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
