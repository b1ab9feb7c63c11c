package dev.wavesmith.bench;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs a suite, and gives it its options, a folder for generated inputs, and a way to time whole processes. */
public final class Bench {
    private static final Map<String, Suite> SUITES = new TreeMap<>();

    static {
        SUITES.put("accuracy", AccuracySuite::run);
        SUITES.put("assembly", AssemblySuite::run);
        SUITES.put("check", CheckSuite::run);
        SUITES.put("commands", CommandsSuite::run);
        SUITES.put("explain", ExplainSuite::run);
        SUITES.put("export", ExportSuite::run);
        SUITES.put("hotspots", HotspotsSuite::run);
        SUITES.put("opt", OptSuite::run);
        SUITES.put("predict", PredictSuite::run);
        SUITES.put("tune", TuneSuite::run);
        SUITES.put("view", ViewSuite::run);
        SUITES.put("markers", MarkersSuite::run);
        SUITES.put("iree", IreeSuite::run);
    }

    private final Map<String, String> options;
    private final Path project = Path.of(System.getProperty("wavesmith.root", "."));
    private final TextBuffer out = new TextBuffer(System.out);

    private Bench(Map<String, String> options) {
        this.options = options;
    }

    public static void main(String[] arguments) throws IOException {
        try {
            Suite suite = arguments.length == 0 ? null : SUITES.get(arguments[0]);
            if (suite == null || arguments.length % 2 == 0) {
                throw new InputException("usage: scripts/bench " + String.join("|", SUITES.keySet())
                        + " [--OPTION VALUE]...; docs/performance.md lists the options");
            }
            Map<String, String> options = new HashMap<>();
            for (int i = 1; i < arguments.length; i += 2) options.put(arguments[i], arguments[i + 1]);
            Bench bench = new Bench(options);
            suite.run(bench);
            bench.out.flush();
        } catch (InputException e) {
            System.err.println("bench: " + e.getMessage());
            System.exit(2);
        }
    }

    Optional<String> option(String name) {
        return Optional.ofNullable(options.get(name));
    }

    long option(String name, long otherwise) {
        return option(name).map(Long::parseLong).orElse(otherwise);
    }

    /** Whether {@code --only TEXT} lets the case with this name run. */
    boolean wants(String name) {
        return name.contains(option("--only").orElse(""));
    }

    TextBuffer out() {
        return out;
    }

    Path project() {
        return project;
    }

    Path corpus() {
        return option("--corpus").map(Path::of).orElse(project.resolve("../shared/corpus"));
    }

    /** A folder for generated inputs, which later runs use again. */
    Path scratch(String name) throws IOException {
        return Files.createDirectories(option("--scratch")
                .map(Path::of)
                .orElse(project.resolve("target/bench"))
                .resolve(name));
    }

    ProcessBuilder wavesmith(Object... arguments) {
        ProcessBuilder builder = command(arguments);
        builder.command().addFirst(project.resolve("wavesmith").toString());
        return builder;
    }

    static ProcessBuilder command(Object... words) {
        return new ProcessBuilder(
                new ArrayList<>(Stream.of(words).map(String::valueOf).toList()));
    }

    /** The yardstick for start-up: a Java program that does nothing. */
    static ProcessBuilder emptyJava() {
        String classes = Path.of(URI.create(Empty.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()))
                .toString();
        return command(Path.of(System.getProperty("java.home"), "bin/java"), "-cp", classes, Empty.class.getName());
    }

    /** Runs the commands in turns, {@code --runs} times over, and returns each one's median wall time in seconds. */
    double[] seconds(int defaultRuns, ProcessBuilder... commands) {
        return seconds(defaultRuns, Set.of(0), commands);
    }

    double[] seconds(int defaultRuns, Set<Integer> goodStatuses, ProcessBuilder... commands) {
        int runs = (int) option("--runs", defaultRuns);
        double[][] times = new double[commands.length][runs];
        for (int run = 0; run < runs; run++) {
            for (int i = 0; i < commands.length; i++) times[i][run] = secondsOnce(commands[i], goodStatuses);
        }
        return Stream.of(times).mapToDouble(Bench::median).toArray();
    }

    static double median(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static double secondsOnce(ProcessBuilder command, Set<Integer> goodStatuses) {
        try {
            long start = System.nanoTime();
            int status = command.redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .waitFor();
            double seconds = (System.nanoTime() - start) / 1e9;
            if (!goodStatuses.contains(status)) {
                throw new InputException("exit status " + status + " from " + String.join(" ", command.command()));
            }
            return seconds;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException("interrupted", e);
        }
    }

    /** @param megabytes the peak of resident memory, mapped input included */
    record Usage(double seconds, long megabytes) {}

    /** Has GNU time write the command's peak of resident memory to {@code report}. */
    static void watchMemory(ProcessBuilder command, Path report) {
        command.command().addAll(0, List.of("time", "--quiet", "-f", "%M", "-o", report.toString()));
    }

    static long peakMegabytes(Path report) throws IOException {
        return Long.parseLong(Files.readString(report).strip()) * 1024 / LargeCaptures.MEGABYTE;
    }

    /** Runs a command once. */
    static Usage usage(ProcessBuilder command, Set<Integer> goodStatuses) throws IOException {
        Path report = Files.createTempFile("bench", ".kB");
        try {
            watchMemory(command, report);
            double seconds = secondsOnce(command, goodStatuses);
            return new Usage(seconds, peakMegabytes(report));
        } finally {
            Files.delete(report);
        }
    }

    static final class Empty {
        private Empty() {}

        public static void main(String[] arguments) {}
    }
}
