package dev.wavesmith.iree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.sun.management.ThreadMXBean;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.iree.insight.BundleDiff;
import dev.wavesmith.iree.insight.BundleDiffReport;
import dev.wavesmith.iree.insight.BundleProfile;
import dev.wavesmith.iree.insight.ProfileReport;
import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Damaged input ends in a report or in one line that names the fault. */
class BadInputTest {
    /** Rounds for each bundle. Raise it with {@code -Dwavesmith.rounds=N} for a longer search. */
    private static final int ROUNDS = Integer.getInteger("wavesmith.rounds", 4);

    private static final long MOST_ALLOCATED = 200 << 20;
    private static final List<String> COMMANDS = List.of(
            "summary",
            "statistics",
            "explain",
            "executable",
            "dispatch",
            "command",
            "counter",
            "memory",
            "queue",
            "cat",
            "att",
            "dispatch --dispatch_events",
            "counter --counter_samples");
    private static final long[] EXTREMES = {
        0, 1, -1, -2, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE
    };

    @TempDir
    Path scratch;

    @Test
    void eachKindOfUnreadableFileHasItsOwnMessage() {
        assertThat(failureOf("edit-empty-file")).contains("is empty");
        assertThat(failureOf("edit-bad-magic")).contains("is not an IREE profile bundle");
        assertThat(failureOf("edit-major-2")).contains("has format version 2.");
        assertThat(failureOf("edit-cut-after-finish")).contains("copy it again");
        assertThat(Run.profile("summary", scratch).failure()).contains(scratch.toString());
    }

    @TestFactory
    Stream<DynamicTest> corruptBundles() {
        return Corpus.cases("ireeprof").stream()
                .map(folder -> folder.resolve("input.ireeprof"))
                .filter(file -> file.toFile().length() > 1000)
                .map(file -> dynamicTest(file.getParent().getFileName().toString(), () -> {
                    SplittableRandom random = new SplittableRandom(
                            file.getParent().getFileName().toString().hashCode());
                    byte[] bytes = Files.readAllBytes(file);
                    for (int round = 0; round < ROUNDS; round++) {
                        Path damaged = Files.write(scratch.resolve(round + ".ireeprof"), corrupt(bytes, random));
                        Assertions.assertTimeoutPreemptively(
                                Duration.ofMinutes(2), () -> runAll(damaged, random), "round " + round);
                        Files.delete(damaged);
                    }
                }));
    }

    @Test
    void corruptExports() {
        byte[] export = Run.profile(
                        "export", "--format=ireeperf-jsonl", Corpus.project().resolve("examples/iree/traced.ireeprof"))
                .bytes();
        SplittableRandom random = new SplittableRandom(1);
        byte[] symbols = "{}[]\",:\\-.e9 \n".getBytes(StandardCharsets.UTF_8);
        for (int round = 0; round < 10 * ROUNDS; round++) {
            byte[] damaged = export.clone();
            damaged[random.nextInt(damaged.length)] = symbols[random.nextInt(symbols.length)];
            assertEndsWell(Run.of(IreeRender::run, damaged, "-", "-o", "-"));
        }
    }

    private static void runAll(Path bundle, SplittableRandom random) throws IOException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (String command : COMMANDS) {
            boolean json = command.contains(" ") || random.nextBoolean();
            Run run = Run.profile(List.of(command.split(" ", -1)), json ? "--format=jsonl" : "--format=text", bundle);
            assertEndsWell(run);
            if (json && !command.equals("att")) assertIsJson(run.bytes());
        }
        Run export = Run.profile("export", "--format=ireeperf-jsonl", bundle);
        assertEndsWell(export);
        assertIsJson(export.bytes());
        assertEndsWell(Run.render(bundle, "-o", "-"));
        explainAndDiff(bundle);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(MOST_ALLOCATED);
    }

    private static void explainAndDiff(Path bundle) throws IOException {
        TextBuffer out = new TextBuffer();
        try {
            BundleProfile profile = BundleProfile.open(bundle, Glob.ALL);
            ProfileReport.write(profile, OptionalInt.empty(), Format.JSONL, out);
            BundleDiff diff = new BundleDiff(BundleProfile.open(Recorded.bundle("gpu-basic"), Glob.ALL), profile);
            BundleDiffReport.write(diff, OptionalInt.empty(), Format.JSONL, out);
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageContaining(bundle.toString());
        }
        assertIsJson(out.toByteArray());
    }

    private static void assertEndsWell(Run run) {
        if (run.status() != 0) assertThat(run.failure()).containsOnlyOnce(": error: ");
    }

    private static void assertIsJson(byte[] lines) throws IOException {
        String text = StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(lines))
                .toString();
        try (JsonParser parser = new JsonFactory().createParser(text)) {
            while (parser.nextToken() != null) parser.finishToken();
        }
    }

    /** Most damage to a length ends the reading at once, so half of the rounds change only one place. */
    static byte[] corrupt(byte[] bytes, SplittableRandom random) {
        ByteBuffer copy = ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN);
        for (int changes = random.nextBoolean() ? 1 : random.nextInt(2, 12); changes > 0; changes--) {
            int at = random.nextInt(Math.min(bytes.length, random.nextBoolean() ? 4096 : bytes.length) - Long.BYTES);
            switch (random.nextInt(3)) {
                case 0 -> copy.put(at, (byte) random.nextInt());
                case 1 -> copy.putInt(at, (int) EXTREMES[random.nextInt(EXTREMES.length)]);
                default -> copy.putLong(at, EXTREMES[random.nextInt(EXTREMES.length)]);
            }
        }
        if (random.nextInt(8) > 0) return copy.array();
        int finishedLength = 16;
        return Arrays.copyOf(copy.putLong(finishedLength, 0).array(), random.nextInt(bytes.length));
    }

    private static String failureOf(String name) {
        return Run.profile("summary", Recorded.bundle(name)).failure();
    }
}
