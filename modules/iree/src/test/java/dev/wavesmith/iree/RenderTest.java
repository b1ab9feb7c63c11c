package dev.wavesmith.iree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wavesmith.base.Texts;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.PerfettoTrace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class RenderTest {
    private static final String EXPORT = "export --format=ireeperf-jsonl input.ireeprof";
    private static final String STATES_ITS_RATE = "gpu-longer-device-record";

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> tracesEqualTheRecordedOnes() {
        return Corpus.cases("ireeprof").stream()
                .filter(folder -> Files.exists(folder.resolve("expected/render.pftrace.gz")))
                .map(folder -> dynamicTest(folder.getFileName().toString(), () -> {
                    String name = folder.getFileName().toString();
                    assertRecorded(folder, render(Recorded.text(name, EXPORT)));
                    if (!name.equals(STATES_ITS_RATE))
                        assertRecorded(folder, Run.render(Recorded.input(folder), "-o", "-"));
                }));
    }

    /** With one clock sample, the reference draws a tick as a nanosecond. It lasts 40. */
    @Test
    void aStatedTickRateScalesTheSlices() {
        Run ofBundle = Run.render(Recorded.bundle(STATES_ITS_RATE), "-o", "-");
        String export = Recorded.text(STATES_ITS_RATE, EXPORT);
        assertThat(sliceLengths(ofBundle.bytes()))
                .isNotEmpty()
                .containsExactlyElementsOf(sliceLengths(render(export).bytes()).stream()
                        .map(ticks -> 40 * ticks)
                        .toList());
    }

    @Test
    void anExportAsAnEditorSavesItGivesTheSameTrace() {
        String saved = "\uFEFF"
                + Recorded.text("gpu-basic", EXPORT).replace("\n", " \r\n\r\n").replace("\":", "\": ");
        assertRecorded(Recorded.folder("gpu-basic"), render(saved.stripTrailing()));
    }

    @Test
    void aBadRowIsNamedByItsLine() {
        String export = Recorded.text("gpu-basic", EXPORT);
        assertThat(render(export.substring(0, export.length() - 20)).failure())
                .contains("stdin:" + export.lines().count() + ": not a valid JSONL row");
        assertThat(render("{\"type\":\"summary\"}").failure()).contains("neither a bundle nor");
        assertThat(render(export.replace("\"schema_version\":15", "\"schema_version\":16"))
                        .failure())
                .contains("schema version 16");
    }

    @Test
    void takesTheArgumentsOfTheReference() throws IOException {
        Path bundle = Recorded.bundle("gpu-basic");
        Path trace = scratch.resolve("new/folder/run.pftrace");
        Run run = Run.render("--form=perfetto", "--quiet", bundle, "--output", trace);
        assertThat(run.ok() + run.err()).isEmpty();
        assertThat(Files.readAllBytes(trace))
                .isEqualTo(Run.render(bundle, "-o-").bytes());
        assertThat(Run.render(bundle).status()).isEqualTo(2);
        assertThat(Run.render("-f", "svg", bundle, "-o", trace).status()).isEqualTo(2);
    }

    private static Run render(String export) {
        return Run.of(IreeRender::run, export.getBytes(UTF_8), "-", "-o", "-");
    }

    private static void assertRecorded(Path folder, Run run) {
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.bytes()).isEqualTo(Recorded.read(folder.resolve("expected/render.pftrace.gz")));
        assertThat(run.err())
                .endsWith(Texts.read(folder.resolve("expected/render.stderr")).replace("render.pftrace", "-"));
    }

    private static List<Long> sliceLengths(byte[] trace) {
        return PerfettoTrace.slices(trace).stream()
                .map(PerfettoTrace.Slice::length)
                .toList();
    }
}
