package dev.wavesmith.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.capture.Capture;
import dev.wavesmith.capture.Trace;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Needs;
import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Serves and exports some captures, and runs the Playwright tests in {@code src/test/js} on them. */
class BrowserTest {
    private static final int LONG_WAVE_TRIPS = 3000;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Map<String, String> pages = new TreeMap<>();

    @Test
    void thePageWorksInChromium(@TempDir Path scratch) throws Exception {
        Path module = Corpus.project().resolve("modules/viewer");
        ProcessBuilder node = new ProcessBuilder(Tools.find("node").toString(), "src/test/js/page.test.js")
                .directory(module.toFile());
        node.environment().put("CHROMIUM", Tools.find("chromium").toString());
        Needs.require(
                Files.exists(module.resolve("node_modules/playwright-core")),
                "Playwright is not installed; scripts/check-web installs it");
        try {
            for (String name : List.of(
                    "gfx1100_gemm",
                    "gfx1100_empty_kernel",
                    "gfx942_global_load_reuse",
                    "gfx950_fp4_gemm",
                    "gfx950_gemm_perfcounters")) serve(name, List.of(Corpus.path("sqtt/" + name)));
            serve("no code", List.of(withoutCode(Corpus.path("sqtt/gfx1201_wmma"), scratch.resolve("bare"))));
            serve(
                    "diff",
                    List.of(
                            Corpus.path("sqtt/gfx942_global_load_small"),
                            Corpus.path("sqtt/gfx942_global_load_reuse")));
            serve(
                    "bundles",
                    List.of(
                            Corpus.path("ireeprof/real-decode-before/input.ireeprof"),
                            Corpus.path("ireeprof/real-decode-after/input.ireeprof")));
            for (String name : List.of("gemm", "markers"))
                serve(name, List.of(Fixtures.example(name)), Fixtures.example(name));
            serve("long kernel", List.of(Fixtures.longKernel(scratch)));
            serve("long wave", List.of(Fixtures.longWave(scratch.resolve("wave"), LONG_WAVE_TRIPS)));
            export("odd names", Fixtures.withOddNames(scratch), 20_000_000, scratch, scratch.resolve("src"));
            export("exported", Corpus.path("sqtt/gfx1100_gemm"), 20_000_000, scratch);
            export("exported in part", Corpus.path("sqtt/gfx950_fp4_gemm"), 600_000, scratch);
            node.environment().put("PAGES", JSON.std.asString(pages));
            node.environment().put("CORPUS", Corpus.path("sqtt").toString());
            Outcome outcome = Tools.run(node);
            assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
            assertThat(outcome.out()).containsPattern("pass [1-9]");
        } finally {
            while (!opened.isEmpty()) opened.pop().close();
        }
    }

    private void serve(String name, List<Path> captures, Path... sources) {
        Viewer viewer = Fixtures.viewer(captures, sources);
        opened.push(viewer);
        Server server = Server.start(viewer, 0);
        opened.push(server);
        pages.put(name, server.url().toString());
    }

    private void export(String name, Path capture, long budget, Path scratch, Path... sources) throws IOException {
        Path file = scratch.resolve(name + ".html");
        try (Viewer viewer = Fixtures.viewer(List.of(capture), sources);
                OutputStream out = Files.newOutputStream(file)) {
            HtmlExport.write(viewer, budget, 1, out, Diagnostics.IGNORE);
        }
        pages.put(name, file.toUri().toString());
    }

    /** A copy of a capture's traces, without its code. */
    private static Path withoutCode(Path capture, Path copy) throws IOException {
        Files.createDirectories(copy);
        for (Trace trace : Capture.open(capture).traces())
            Files.copy(Path.of(trace.name()), copy.resolve(Path.of(trace.name()).getFileName()));
        return copy;
    }
}
