package dev.wavesmith.instrument.cc;

import dev.wavesmith.base.InputException;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A temporary folder and the programs that work in it. Both end with the build, even if it is interrupted. */
final class Workspace implements AutoCloseable {
    private final Path folder;
    private final Thread onSignal = new Thread(this::clear);
    private volatile @Nullable Process running;
    private Redirect input = Redirect.INHERIT;
    private int files;

    Workspace() throws IOException {
        String parent = System.getenv("TMPDIR");
        folder = parent == null || !Files.isDirectory(Path.of(parent))
                ? Files.createTempDirectory("wavesmith")
                : Files.createTempDirectory(Path.of(parent), "wavesmith");
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    Path newFile(String suffix) {
        return folder.resolve("step" + files++ + suffix);
    }

    /** Saves the standard input, so that more than one program can read it. */
    void keepInput() throws IOException {
        Path copy = newFile(".in");
        Files.copy(System.in, copy);
        input = Redirect.from(copy.toFile());
    }

    /** Runs a program on the user's own streams, and returns its exit status. */
    int run(List<String> command) {
        return run(new ProcessBuilder(command).inheritIO().redirectInput(input));
    }

    /** Runs a program with its output in {@code log}, and with its temporary files in this folder. */
    int runQuietly(List<String> command, Path log) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectInput(input);
        builder.environment().put("TMPDIR", folder.toAbsolutePath().toString());
        return run(builder.redirectErrorStream(true).redirectOutput(log.toFile()));
    }

    private int run(ProcessBuilder builder) {
        String program = builder.command().getFirst();
        try {
            Process process = builder.start();
            running = process;
            return process.waitFor();
        } catch (IOException e) {
            throw new InputException(
                    "cannot run " + program + ": "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException("interrupted while " + program + " ran", e);
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
            clear();
        } catch (IllegalStateException e) {
            // A signal has come, and the hook is clearing up.
        }
    }

    private void clear() {
        Process process = running;
        if (process != null) process.destroy();
        delete(folder.toFile());
    }

    private static void delete(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            for (File child : children) delete(child);
        }
        file.delete();
    }
}
