package dev.wavesmith.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Table;
import dev.wavesmith.synth.PlausibleScript;
import dev.wavesmith.synth.Script;
import dev.wavesmith.synth.SyntheticCapture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The page of {@code view} in Chromium: how soon it is usable, beside AMD's decoder library, and how smoothly it moves. */
final class ViewSuite {
    private static final List<String> GROWN = List.of("gfx950_fp4_gemm", "gfx1200_gemm");
    private static final int WAVES = 4;
    private static final List<String> GESTURES = List.of("pan", "zoom", "scroll");

    private final Bench bench;
    private final Optional<AmdDecoder> peer;

    private ViewSuite(Bench bench) {
        this.bench = bench;
        this.peer = bench.option("--peer").map(library -> new AmdDecoder(Path.of(library)));
    }

    static void run(Bench bench) throws IOException {
        ViewSuite suite = new ViewSuite(bench);
        long megabytes = bench.option("--megabytes", 1000);
        List<Column> columns = new ArrayList<>(List.of(Column.text("capture")));
        for (String name : List.of("MB", "peer s", "usable s", "ratio", "kB sent")) columns.add(Column.number(name));
        for (String gesture : GESTURES)
            columns.addAll(List.of(Column.number(gesture + " fps"), Column.number("p95 ms")));
        try (Table table = Table.open(Format.TEXT, bench.out(), columns)) {
            for (String name : GROWN) {
                if (bench.wants(name)) suite.row(table, name, LargeCaptures.grown(bench, name, megabytes, 1), true);
            }
            if (bench.wants("generated"))
                suite.row(table, "generated", LargeCaptures.generated(bench, megabytes / 5), true);
            if (bench.wants("50,000 instructions")) suite.row(table, "50,000 instructions", suite.longKernel(), false);
            if (bench.wants("example"))
                suite.row(table, "example", bench.project().resolve("examples/gemm"), false);
        }
    }

    private void row(Table table, String name, Path capture, boolean withPeer) throws IOException {
        double theirs = peer.filter(_ -> withPeer)
                .map(decoder -> decoder.decode(capture).seconds())
                .orElse(Double.NaN);
        double[] ours = measure(capture);
        table.add(name)
                .add(LargeCaptures.bytes(capture) / LargeCaptures.MEGABYTE)
                .add(theirs, 2);
        table.add(ours[0], 2).add(theirs / ours[0], 1);
        for (int i = 1; i < ours.length; i++) table.add(ours[i], 0);
        table.endRow();
    }

    private double[] measure(Path capture) throws IOException {
        Path script = bench.project().resolve("modules/viewer/src/bench/js/measure.js");
        ProcessBuilder command = bench.wavesmith("view", capture);
        command.command()
                .addAll(
                        0,
                        List.of(
                                "node",
                                script.toString(),
                                bench.option("--browser").orElse("/usr/bin/chromium")));
        command.environment().put("WAVESMITH_JAVA_OPTS", "-Xmx1g");
        Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String figures = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (figures.isEmpty())
            throw new InputException("the browser measured nothing; has scripts/check-web been run?");
        return Stream.of(figures.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private Path longKernel() throws IOException {
        Path object = bench.scratch("long-kernel-code").resolve("long.hsaco");
        Path source = bench.project().resolve("modules/viewer/src/test/resources/long.hip");
        Bench.secondsOnce(
                Bench.command(
                        "clang-22",
                        "--offload-device-only",
                        "--no-gpu-bundle-output",
                        "-nogpuinc",
                        "--offload-arch=gfx942",
                        "-nogpulib",
                        "-O2",
                        source,
                        "-o",
                        object),
                Set.of(0));
        Path folder = bench.scratch("long-kernel");
        new SyntheticCapture(folder, object)
                .dispatch(
                        1,
                        "unrolled",
                        run -> run.workgroup(
                                SyntheticCapture.FIRST_CYCLE,
                                0,
                                WAVES,
                                wave -> new PlausibleScript(Script.looping(1), wave)));
        return folder;
    }
}
