package dev.wavesmith.iree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.ireeprof.Frame;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Needs;
import dev.wavesmith.testkit.Tools;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where input comes from, where output goes, and what is said on stderr. */
class StreamsTest {
    private static final Path EXAMPLE = Corpus.project().resolve("examples/iree/before.ireeprof");
    private static final List<String> EXPORT = List.of("export", "--format=ireeperf-jsonl");

    @TempDir
    Path scratch;

    @Test
    void stdinAndPipesGiveWhatTheFileGives() throws IOException {
        String expected = Run.profile("explain", EXAMPLE).ok();
        assertThat(Run.of(IreeProfile::run, Files.readAllBytes(EXAMPLE), "explain", "-")
                        .ok())
                .isEqualTo(expected);
        Path pipe = scratch.resolve("pipe");
        Tools.run("mkfifo", pipe);
        CompletableFuture<?> writer = CompletableFuture.runAsync(() -> Tools.run("cp", EXAMPLE, pipe));
        assertThat(Run.profile("explain", pipe).ok()).isEqualTo(expected);
        writer.join();
    }

    @Test
    void outputNeverReplacesTheInput() throws IOException {
        Path input = Files.copy(EXAMPLE, scratch.resolve("run.ireeprof"));
        Path link = Files.createSymbolicLink(scratch.resolve("link"), input);
        for (Path output : List.of(input, link)) {
            assertThat(Run.profile(EXPORT, "--output=" + output, input).failure())
                    .contains("input");
            assertThat(Run.render(input, "-o", output).failure()).contains("input");
        }
        assertThat(input).hasSameBinaryContentAs(EXAMPLE);
    }

    @Test
    void aFailedExportLeavesTheOldFile() throws IOException {
        Path output = Files.writeString(scratch.resolve("export.jsonl"), "old");
        Run.profile(EXPORT, "--output=" + output, Recorded.bundle("edit-missing-metric-descriptors"))
                .failure();
        assertThat(output).hasContent("old");
    }

    @Test
    void aFullDiskIsAnError() throws IOException {
        Needs.require(Files.exists(Path.of("/dev/full")), "there is no /dev/full");
        assertThat(Run.profile(EXPORT, "--output=/dev/full", EXAMPLE).failure()).contains("No space");
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (OutputStream full = new FileOutputStream("/dev/full")) {
            Streams streams = new Streams(InputStream.nullInputStream(), full, new PrintStream(err, true, UTF_8));
            assertThat(IreeProfile.run(List.of("summary", EXAMPLE.toString()), streams))
                    .isEqualTo(1);
        }
        assertThat(err.toString(UTF_8)).contains("No space");
    }

    @Test
    void jsonIsValidForANameThatIsNotUtf8() throws IOException {
        String bytes = Files.readString(EXAMPLE, ISO_8859_1).replace("softmax", "s\u00ff\"\\\n\u0001x");
        Path bundle = Files.writeString(scratch.resolve("odd.ireeprof"), bytes, ISO_8859_1);
        assertThat(Run.profile("dispatch", "--format=jsonl", bundle).bytes())
                .containsSequence("s\uFFFD\\\"\\\\\\n\\u0001x".getBytes(UTF_8));
    }

    @Test
    void saysWhatMakesAReportIncompleteOrEmpty() {
        for (String command : List.of("summary", "statistics", "explain", "dispatch", "queue")) {
            assertThat(warnings(command, "real-kernel-failure")).contains("failed");
            assertThat(warnings(command, "edit-cut-between-records")).contains("never ended");
            assertThat(warnings(command, "real-ring-overflow")).contains("dropped 1,004 records");
            assertThat(warnings(command, "real-decode-before")).isEmpty();
        }
        assertThat(warnings("dispatch", "real-queue-events-only")).contains("has no dispatch events");
        assertThat(warnings("counter", "gpu-basic")).contains("has no counter samples");
        assertThat(Run.profile("dispatch", "--filter=matmul", EXAMPLE).err()).contains("must match a whole name");
    }

    @Test
    void aLossCountsWithoutTheFlagForIt() throws IOException {
        byte[] bytes = Files.readAllBytes(EXAMPLE);
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int firstFrame = 24;
        int firstChunk = firstFrame + (int) file.getLong(firstFrame);
        file.putLong(firstChunk + Frame.DROPPED.offset() / Byte.SIZE, 7);
        Run run = Run.profile("statistics", Files.write(scratch.resolve("lossy.ireeprof"), bytes));
        assertThat(run.ok()).contains("dropped_records=7");
        assertThat(run.err()).contains("dropped 7 records");
    }

    @Test
    void aFlagFileMayHaveCommentsAndWindowsLineEnds() throws IOException {
        Path flags = Files.writeString(scratch.resolve("flags"), "\uFEFF# ours\r\n\r\n--format=jsonl\r\n--id=3\r\n");
        assertThat(Run.profile("queue", "--flagfile=" + flags, EXAMPLE).ok())
                .isEqualTo(Run.profile("queue", "--format=jsonl", "--id=3", EXAMPLE)
                        .ok());
    }

    @Test
    void theGuideNamesEveryTypeOfRow() {
        String guide = Run.profile("--agents_md").ok();
        for (Command command : Command.values()) {
            for (String name : List.of("traced", "cpu")) {
                Run.profile(command, "--format=jsonl", EXAMPLE.resolveSibling(name + ".ireeprof"))
                        .out()
                        .lines()
                        .filter(row -> row.startsWith("{"))
                        .forEach(row -> assertThat(guide).contains("`" + row.split("\"", -1)[3] + "`"));
            }
        }
    }

    private static String warnings(String command, String name) {
        Run run = Run.profile(command, Recorded.bundle(name));
        run.ok();
        return run.err();
    }
}
