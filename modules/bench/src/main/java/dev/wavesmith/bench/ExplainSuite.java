package dev.wavesmith.bench;

import dev.wavesmith.analysis.replay.Replay;
import dev.wavesmith.analysis.replay.Work;
import dev.wavesmith.base.Column;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.Table;
import dev.wavesmith.capture.Capture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The whole {@code explain} process beside AMD's decoder library alone, and both commands on small captures. */
final class ExplainSuite {
    private record Case(String name, int files) {}

    private static final List<Case> LARGE = List.of(
            new Case("gfx950_fp4_gemm", 8),
            new Case("gfx942_mla_listing", 1),
            new Case("gfx950_torch_kernels", 8),
            new Case("gfx1200_gemm", 1));
    private static final List<String> SMALL =
            List.of("gfx1100_gemm", "gfx942_global_load_reuse", "gfx950_fp4_gemm", "gfx950_torch_kernels");

    private final Bench bench;
    private final Optional<AmdDecoder> peer;

    private ExplainSuite(Bench bench) {
        this.bench = bench;
        this.peer = bench.option("--peer").map(library -> new AmdDecoder(Path.of(library)));
    }

    static void run(Bench bench) throws IOException {
        ExplainSuite suite = new ExplainSuite(bench);
        suite.large();
        if (bench.wants("small")) suite.small();
    }

    private void large() throws IOException {
        long megabytes = bench.option("--megabytes", 1000);
        List<Column> columns = List.of(
                Column.text("capture"),
                Column.number("MB"),
                Column.number("files"),
                Column.number("peer s"),
                Column.number("explain s"),
                Column.number("ratio"));
        try (Table table = Table.open(Format.TEXT, bench.out(), columns)) {
            for (Case each : LARGE) {
                if (!bench.wants(each.name + "-" + each.files)) continue;
                Path capture = LargeCaptures.grown(bench, each.name, megabytes, each.files);
                double theirs = peer.map(decoder -> checked(decoder.decode(capture), capture))
                        .orElse(Double.NaN);
                ProcessBuilder explain = bench.wavesmith("explain", capture);
                explain.environment().put("WAVESMITH_JAVA_OPTS", "-Xmx512m");
                double ours = bench.seconds(3, explain)[0];
                table.add(each.name)
                        .add(LargeCaptures.bytes(capture) / LargeCaptures.MEGABYTE)
                        .add(each.files);
                table.add(theirs, 2).add(ours, 2).add(theirs / ours, 1).endRow();
            }
        }
    }

    /** Both sides must have seen the same records. */
    private static double checked(AmdDecoder.Timing timing, Path capture) {
        long ours = Replay.of(Capture.open(capture)).kernels().stream()
                .mapToLong(kernel -> Work.of(kernel.instructions()).instructions())
                .sum();
        if (ours != timing.instructions()) {
            throw new InputException(
                    capture + ": " + ours + " instructions, but AMD's decoder finds " + timing.instructions());
        }
        return timing.seconds();
    }

    private void small() {
        List<Column> columns = List.of(
                Column.text("capture"),
                Column.number("hotspots ms"),
                Column.number("explain ms"),
                Column.number("diff with itself ms"));
        try (Table table = Table.open(Format.TEXT, bench.out().append('\n'), columns)) {
            for (String name : SMALL) {
                Path capture = bench.corpus().resolve("sqtt").resolve(name);
                table.add(name);
                for (double seconds : bench.seconds(
                        7,
                        bench.wavesmith("hotspots", capture),
                        bench.wavesmith("explain", capture),
                        bench.wavesmith("diff", capture, capture))) table.add(1000 * seconds, 0);
                table.endRow();
            }
        }
    }
}
