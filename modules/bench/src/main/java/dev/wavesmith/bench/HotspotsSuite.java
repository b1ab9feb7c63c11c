package dev.wavesmith.bench;

import dev.wavesmith.analysis.hotspots.Hotspots;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Table;
import dev.wavesmith.capture.Capture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The whole {@code hotspots} process beside AMD's decoder library, and its start-up beside an empty Java program. */
final class HotspotsSuite {
    private static final List<String> GROWN =
            List.of("gfx942_mla_listing", "gfx950_fp4_gemm", "gfx950_torch_kernels", "gfx1100_gemm", "gfx1200_gemm");
    private static final List<String> SMALL = List.of("gfx1201_gemm", "gfx942_global_load_reuse", "gfx950_fp4_gemm");
    private static final int FILES = 8;
    private static final List<Column> LARGE_COLUMNS = List.of(
            Column.text("capture"),
            Column.number("MB"),
            Column.number("files"),
            Column.number("peer s"),
            Column.number("1 thread s"),
            Column.number("ratio"),
            Column.number("2 threads s"),
            Column.number("ratio"));

    private final Bench bench;
    private final Optional<AmdDecoder> peer;

    private HotspotsSuite(Bench bench) {
        this.bench = bench;
        this.peer = bench.option("--peer").map(library -> new AmdDecoder(Path.of(library)));
    }

    static void run(Bench bench) throws IOException {
        HotspotsSuite suite = new HotspotsSuite(bench);
        suite.large();
        if (bench.wants("small")) suite.small();
    }

    private void large() throws IOException {
        long megabytes = bench.option("--megabytes", 1000);
        try (Table table = Table.open(Format.TEXT, bench.out(), LARGE_COLUMNS)) {
            for (String name : GROWN) {
                for (int files : List.of(FILES, 1)) {
                    if (bench.wants(name + "-" + files))
                        row(table, name, LargeCaptures.grown(bench, name, megabytes, files), files);
                }
            }
            if (bench.wants("generated")) row(table, "generated", LargeCaptures.generated(bench, megabytes), 1);
        }
    }

    private void row(Table table, String name, Path capture, int files) {
        double theirs =
                peer.map(decoder -> checked(decoder.decode(capture), capture)).orElse(Double.NaN);
        double[] ours = bench.seconds(3, hotspots(capture, 1), hotspots(capture, 2));
        table.add(name)
                .add(LargeCaptures.bytes(capture) / LargeCaptures.MEGABYTE)
                .add(files)
                .add(theirs, 2);
        table.add(ours[0], 2)
                .add(theirs / ours[0], 1)
                .add(ours[1], 2)
                .add(theirs / ours[1], 1)
                .endRow();
    }

    /** Both sides must have done the same work. */
    private static double checked(AmdDecoder.Timing timing, Path capture) {
        long ours = Hotspots.of(Capture.open(capture)).kernels().stream()
                .mapToLong(kernel -> kernel.total().hits())
                .sum();
        if (ours != timing.instructions()) {
            throw new InputException(
                    capture + ": " + ours + " instructions, but AMD's decoder finds " + timing.instructions());
        }
        return timing.seconds();
    }

    private ProcessBuilder hotspots(Path capture, int threads) {
        ProcessBuilder command = bench.wavesmith("hotspots", capture, "--threads", threads);
        command.environment().put("WAVESMITH_JAVA_OPTS", "-Xmx256m");
        return command;
    }

    private void small() {
        List<Column> columns = List.of(
                Column.text("capture"),
                Column.number("empty Java ms"),
                Column.number("hotspots ms"),
                Column.number("ratio"));
        bench.out().append('\n');
        try (Table table = Table.open(Format.TEXT, bench.out(), columns)) {
            small(table, bench.project().resolve("examples/gemm"));
            for (String name : SMALL)
                small(table, bench.corpus().resolve("sqtt").resolve(name));
        }
    }

    private void small(Table table, Path capture) {
        double[] seconds = bench.seconds(11, Bench.emptyJava(), bench.wavesmith("hotspots", capture));
        table.add(String.valueOf(capture.getFileName()))
                .add(1000 * seconds[0], 0)
                .add(1000 * seconds[1], 0);
        table.add(seconds[1] / seconds[0], 1).endRow();
    }
}
