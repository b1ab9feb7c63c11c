package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** IREE profiles as the input of Wavesmith's own commands, and the launchers. */
class BundleCommandsTest {
    private static final Path BEFORE = example("before");
    private static final Path AFTER = example("after");
    private static final Path TRACED = example("traced");

    @TempDir
    Path scratch;

    @Test
    void aBundlesTracesGiveWhatTheLooseOnesGive() {
        Path loose = Corpus.project().resolve("examples/gemm");
        assertThat(Wavesmith.run("hotspots", TRACED, "--format", "csv").ok())
                .isEqualTo(Wavesmith.run("hotspots", loose, "--format", "csv").ok());
        assertThat(Wavesmith.run("info", TRACED).ok()).contains("gemm");
        assertThat(Wavesmith.run("dump", "waves", TRACED, "--format", "csv").ok())
                .hasLineCount(17);
        assertThat(Wavesmith.run("hotspots", BEFORE).err()).contains("holds no thread trace");
    }

    @Test
    void loadRecordsResolveATraceWithoutMarkers() {
        assertThat(Wavesmith.run("hotspots", corpus("att-gfx1201-no-markers"), "--top", 0)
                        .ok())
                .contains("s_load_b128 s[4:7]");
    }

    @Test
    void explainGoesOnIntoTheTraces() {
        assertThat(Wavesmith.run("explain", TRACED).ok())
                .containsSubsequence("running dispatches", "p99", "Live at the peak", "The thread traces:", "gemm");
        assertThat(Wavesmith.run("explain", TRACED, "--format", "jsonl").ok())
                .contains("{\"type\":\"function\",", "{\"type\":\"budget\",");
        assertThat(Wavesmith.run("explain", TRACED, "--format", "csv").ok())
                .startsWith("device,time,")
                .hasLineCount(9);
    }

    @Test
    void kernelChoosesFunctions() {
        Outcome softmax = Wavesmith.run("explain", TRACED, "--kernel", "*softmax*");
        assertThat(softmax.ok()).contains("softmax").doesNotContain("attention");
        assertThat(softmax.err()).contains("the thread traces are left out");
        assertThat(Wavesmith.run("explain", BEFORE, "--kernel", "softmax").err())
                .contains("no function matches");
    }

    @Test
    void diffLeadsWithTheVerdictAndSetsTheStatus() {
        Outcome slower = Wavesmith.run("diff", BEFORE, AFTER, "--fail-above", "3%");
        assertThat(slower.out()).matches("(?s)5\\.\\d% more dispatch time.*?\n- [^\n]*attention.*");
        assertThat(slower.status()).isEqualTo(Exit.FINDING);
        Wavesmith.run("diff", BEFORE, AFTER, "--fail-above", "10%").ok();
        Wavesmith.run("diff", BEFORE, AFTER, "--fail-above", "3%", "--kernel", "*matmul*")
                .ok();
        Wavesmith.run("diff", AFTER, BEFORE, "--fail-above", "0%").ok();
        assertThat(Wavesmith.run("diff", TRACED, TRACED, "--fail-above", "0%").ok())
                .containsSubsequence("No change", "The thread traces:");
    }

    @Test
    void aGateDoesNotPassOnRunsThatProveNothing() {
        for (String name : new String[] {"real-queue-events-only", "real-kernel-failure", "real-crashed"}) {
            assertThat(Wavesmith.run("diff", corpus(name), corpus(name), "--fail-above", "3%")
                            .status())
                    .isEqualTo(Exit.UNDECIDED);
        }
    }

    @Test
    void outputNeverReplacesABundle() throws IOException {
        Path copy = Files.copy(BEFORE, scratch.resolve("run.ireeprof"));
        assertThat(Wavesmith.run("explain", copy, "-o", copy).status()).isEqualTo(Exit.BAD_INPUT);
        assertThat(Wavesmith.run("diff", AFTER, copy, "-o", copy).status()).isEqualTo(Exit.BAD_INPUT);
        assertThat(copy).hasSameBinaryContentAs(BEFORE);
    }

    @Test
    void aLinkToALauncherPassesItsArgumentsOn() throws IOException {
        Path bin = Files.createDirectories(scratch.resolve("a checkout/bin"));
        Files.writeString(bin.resolveSibling("wavesmith"), "#!/bin/sh\nprintf '%s|' \"$@\"\n")
                .toFile()
                .setExecutable(true);
        for (String name : new String[] {"iree-profile", "iree-profile-render"}) {
            Path launcher = Files.copy(
                    Corpus.project().resolve("bin").resolve(name),
                    bin.resolve(name),
                    StandardCopyOption.COPY_ATTRIBUTES);
            Path link = Files.createSymbolicLink(scratch.resolve(name), launcher);
            assertThat(Tools.run(new ProcessBuilder(link.toString(), "a b", "*"))
                            .ok())
                    .isEqualTo(name.replace("-profile", "") + "|a b|*|");
        }
    }

    private static Path example(String name) {
        return Corpus.project().resolve("examples/iree/" + name + ".ireeprof");
    }

    private static Path corpus(String name) {
        return Corpus.path("ireeprof/" + name + "/input.ireeprof");
    }
}
