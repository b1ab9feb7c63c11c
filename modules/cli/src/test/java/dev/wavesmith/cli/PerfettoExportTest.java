package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.PerfettoTrace;
import dev.wavesmith.testkit.PerfettoTrace.Slice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PerfettoExportTest {
    private static final Path EXAMPLES = Corpus.project().resolve("examples");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"gfx950_gemm_perfcounters", "gfx1100_barriers", "gfx1200_ops"})
    void eachWaveAndInstructionIsASlice(String name) throws IOException {
        Path capture = Corpus.path("sqtt/" + name);
        Csv waves = Csv.of("dump", "waves", capture);

        List<Slice> slices = PerfettoTrace.slices(export(capture));

        assertThat(on(slices, "waves", 0))
                .extracting(slice -> "" + slice.begin())
                .containsExactlyInAnyOrderElementsOf(waves.column("begin"));
        assertThat(on(slices, "waves", 1)).hasSize((int) waves.sum("instructions"));
        assertThat(on(slices, "waves", 1).stream()
                        .mapToLong(slice -> slice.numbers().get("stall"))
                        .sum())
                .isEqualTo(waves.sum("sum_stall"));
        assertThat(on(slices, "states", 0).stream()
                        .filter(slice -> slice.name().equals("idle"))
                        .mapToLong(Slice::length)
                        .sum())
                .isEqualTo(waves.sum("idle"));
    }

    @Test
    void regionsAreSlicesAndThreadsChangeNothing() throws IOException {
        Path capture = EXAMPLES.resolve("markers");
        byte[] trace = export(capture, "--threads", 1);
        Csv regions = Csv.of("query", "FROM markers WHERE duration IS NOT NULL", capture);

        assertThat(on(PerfettoTrace.slices(trace), "regions", 0))
                .isNotEmpty()
                .extracting(slice -> List.of(slice.name(), "" + slice.begin(), "" + slice.length()))
                .containsExactlyInAnyOrderElementsOf(regions.select("name", "time", "duration"));
        assertThat(export(capture, "--threads", 3)).isEqualTo(trace);
    }

    @Test
    void aBundleGivesItsTimelineAndThenItsTraces() throws IOException {
        Path bundle = EXAMPLES.resolve("iree/traced.ireeprof");
        Path rendered = folder.resolve("rendered.pftrace");
        Wavesmith.run("iree-render", bundle, "-o", rendered).ok();

        byte[] trace = export(bundle);

        assertThat(trace).startsWith(Files.readAllBytes(rendered));
        assertThat(on(PerfettoTrace.slices(trace), "waves", 1))
                .hasSize((int) Csv.of("hotspots", bundle).sum("Hitcount"));
    }

    private static List<Slice> on(List<Slice> slices, String track, int depth) {
        return slices.stream()
                .filter(slice -> slice.track().equals(track) && slice.depth() == depth)
                .toList();
    }

    private byte[] export(Path capture, Object... options) throws IOException {
        Path file = folder.resolve("out.pftrace");
        Wavesmith.run("export", capture, "--to", "perfetto", "-o", file, List.of(options))
                .ok();
        return Files.readAllBytes(file);
    }
}
