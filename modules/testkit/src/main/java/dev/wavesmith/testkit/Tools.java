package dev.wavesmith.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the programs that tests use as independent oracles, such as {@code llvm-mc-22}. */
public final class Tools {
    private static final int TIME_LIMIT_MINUTES = 5;

    private Tools() {}

    public static Path find(String name) {
        Optional<Path> found = Stream.of(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder).resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        Needs.require(found.isPresent(), name + " is not on the PATH");
        return found.orElseThrow();
    }

    /** Runs a program from the PATH. An argument that is a list gives each of its elements. */
    public static Outcome run(String name, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(find(name).toString()));
        command.addAll(words(arguments));
        return run(new ProcessBuilder(command));
    }

    public static Outcome run(ProcessBuilder builder) {
        try {
            Path out = Files.createTempFile("wavesmith", ".out");
            Path err = Files.createTempFile("wavesmith", ".err");
            try {
                Process process = builder.redirectOutput(out.toFile())
                        .redirectError(err.toFile())
                        .start();
                process.getOutputStream().close();
                if (!process.waitFor(TIME_LIMIT_MINUTES, TimeUnit.MINUTES)) {
                    process.destroyForcibly();
                    throw new AssertionError("timed out: " + builder.command());
                }
                return new Outcome(process.exitValue(), text(out), text(err));
            } finally {
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }

    public static List<String> words(Object... arguments) {
        return Stream.of(arguments)
                .flatMap(argument -> argument instanceof List<?> list ? list.stream() : Stream.of(argument))
                .map(String::valueOf)
                .toList();
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
