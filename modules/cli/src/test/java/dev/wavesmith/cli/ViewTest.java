package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewTest {
    private static final Path EXAMPLE = Corpus.project().resolve("examples/gemm");

    @Test
    void printsAUrlThatServesThePageUntilItIsStopped() throws Exception {
        PipedInputStream printed = new PipedInputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                new PipedOutputStream(printed),
                new PrintStream(err, true, UTF_8),
                Map.of("SSH_CONNECTION", "yes"));
        FutureTask<Integer> status = new FutureTask<>(() -> Main.run(List.of("view", EXAMPLE.toString()), terminal));
        Thread command = Thread.ofPlatform().start(status);
        URI url = URI.create(new BufferedReader(new InputStreamReader(printed, UTF_8)).readLine());
        try (InputStream page = url.toURL().openStream();
                InputStream overview =
                        new GZIPInputStream(url.resolve("0/overview").toURL().openStream())) {
            assertThat(new String(page.readAllBytes(), UTF_8)).startsWith("<!doctype html>");
            assertThat(new String(overview.readAllBytes(), UTF_8)).contains("\"title\":\"gemm\"");
        } finally {
            command.interrupt();
        }
        assertThat(status.get()).isZero();
        assertThat(err.toString(UTF_8)).contains("ssh -N -L " + url.getPort() + ":127.0.0.1:" + url.getPort());
    }

    @Test
    void badInputIsRefusedBeforeAnythingIsServed() {
        Path bundle = Corpus.project().resolve("examples/iree/cpu.ireeprof");
        Map<List<Object>, String> errors = Map.of(
                List.of(EXAMPLE.resolve("absent")), "no such file",
                List.of(EXAMPLE, "--dispatch", 9), "no dispatch 9",
                List.of(EXAMPLE, "--source", EXAMPLE.resolve("gemm.hip")), "is not a folder",
                List.of(EXAMPLE, "--port", 70_000), "0 to 65535",
                List.of(EXAMPLE, bundle), "only one of them has thread traces");
        errors.forEach((arguments, message) -> {
            Outcome outcome = Wavesmith.run("view", arguments);
            assertThat(outcome.status()).isEqualTo(2);
            assertThat(outcome.err()).contains(message);
            assertThat(outcome.out()).isEmpty();
        });
    }

    @Test
    void anExportedPageNeverReplacesItsInput(@TempDir Path folder) throws IOException {
        Path bundle =
                Files.copy(Corpus.project().resolve("examples/iree/traced.ireeprof"), folder.resolve("run.ireeprof"));
        assertThat(Wavesmith.run("export", bundle, "--to", "html", "-o", bundle).err())
                .contains("is an input");
        Wavesmith.run("export", bundle, "--to", "html", "-o", folder.resolve("run.html"))
                .ok();
        assertThat(folder.resolve("run.html")).content(UTF_8).contains("id=\"/0/functions\"", "id=\"/1/assembly\"");
    }
}
