package dev.wavesmith.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.viewer.scene.Summary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlExportTest {
    private static final Pattern DOCUMENT =
            Pattern.compile("<script type=\"application/gzip\" id=\"/(.*?)\">(.*?)</script>");

    private final List<String> warnings = new ArrayList<>();

    @Test
    void aSmallCaptureIsWholeAndTheSameOnAnyNumberOfThreads() throws IOException {
        Path capture = Corpus.path("sqtt/gfx950_gemm_32se");
        String page = export(capture, 20_000_000, 1);
        assertThat(export(capture, 20_000_000, 3)).isEqualTo(page);
        assertThat(warnings).isEmpty();
        try (Viewer viewer = Fixtures.viewer(List.of(capture))) {
            long waves = 0;
            for (int scene = 0; scene < viewer.index().scenes().size(); scene++)
                waves += Fixtures.get(viewer, scene + "/summary", Summary.class).waves();
            assertThat(documents(page).keySet())
                    .filteredOn(path -> path.contains("/wave/"))
                    .hasSize((int) waves);
        }
    }

    @Test
    void aLargeCaptureKeepsToItsBudgetAndSaysSo() throws IOException {
        String page = export(Corpus.path("sqtt/gfx950_fp4_gemm"), 1_000_000, 2);
        assertThat(page.getBytes(UTF_8).length).isBetween(800_000, 1_000_000);
        assertThat(documents(page)).containsKeys("0/overview", "0/assembly", "0/hotspots/line", "0/flame/source");
        assertThat(warnings).singleElement().asString().contains("--megabytes");
    }

    @Test
    void debugPathsReachOnlySourceInTheNamedFolder(@TempDir Path folder) throws IOException {
        Path capture = Fixtures.withOddNames(folder);
        String page = export(capture, 20_000_000, 1, folder.resolve("src"));
        Map<String, String> documents = documents(page);
        assertThat(documents.get("0/assembly")).contains("/secret.c", "/link.c", "/id_rsa");
        assertThat(documents.values()).noneMatch(text -> text.contains(Fixtures.SECRET));
        assertThat(documents.keySet())
                .filteredOn(path -> path.contains("/source/"))
                .hasSize(1);
        assertThat(page).doesNotContain(Fixtures.MARKUP);
        assertThat(documents(export(capture, 20_000_000, 1)).keySet()).noneMatch(path -> path.contains("/source/"));
    }

    private String export(Path capture, long budget, int threads, Path... sources) throws IOException {
        Subject subject = Subject.open(
                List.of(capture), new Subject.Options(List.of(), List.of(), List.of(sources)), warnings::add);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Viewer viewer = new Viewer(List.of(subject), threads, warnings::add)) {
            HtmlExport.write(viewer, budget, threads, out, warnings::add);
        }
        return out.toString(UTF_8);
    }

    private static Map<String, String> documents(String page) throws IOException {
        Map<String, String> documents = new HashMap<>();
        for (Matcher element = DOCUMENT.matcher(page); element.find(); ) {
            try (InputStream in = new GZIPInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(element.group(2))))) {
                assertThat(documents.put(element.group(1), new String(in.readAllBytes(), UTF_8)))
                        .isNull();
            }
        }
        return documents;
    }
}
