package dev.wavesmith.cli;

import static dev.wavesmith.cli.DeviceCode.compile;
import static dev.wavesmith.cli.DeviceCode.section;
import static dev.wavesmith.cli.DeviceCode.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wavesmith.base.Texts;
import dev.wavesmith.synth.Run;
import dev.wavesmith.synth.SyntheticCapture;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole loop: build, trace a known path, make a profile, and build again. */
class PgoTest {
    private static final List<String> DEBUG = List.of("-gline-tables-only", "-fdebug-info-for-profiling");
    private static final String ROOTS = "v_sqrt";
    private static final String SINES = "v_sin";
    private static final int WAVES = 8;
    private static final int ROUNDS = 50;

    @TempDir
    Path folder;

    private Path build(List<String> command, List<String> flags) {
        Path object = folder.resolve("plain.co");
        Tools.run(new ProcessBuilder(Tools.words(command, flags, "-o", object))).ok();
        return object;
    }

    /** A capture in which every wave goes round the loop that holds {@code landmark}. */
    private Path trace(Path object, String landmark, Consumer<Run> mishaps) {
        Path traced = folder.resolve(landmark);
        SyntheticCapture capture = new SyntheticCapture(traced, object);
        capture.dispatch(1, "choose", run -> {
            run.workgroup(
                    SyntheticCapture.FIRST_CYCLE,
                    0,
                    WAVES,
                    _ -> new KnownPath(capture.code(), Set.of(ROOTS, SINES), Collections.nCopies(ROUNDS, landmark)));
            mishaps.accept(run);
        });
        return traced;
    }

    private Path profile(Path object, String landmark) {
        Path profile = folder.resolve(landmark + " it's.prof");
        Wavesmith.run("pgo", trace(object, landmark, _ -> {}), "-o", profile).ok();
        return profile;
    }

    private Path rebuild(List<String> command, Path profile, String... flags) {
        Path output = folder.resolve("tuned");
        assertThat(Wavesmith.run("cc", "--profile", profile, "--", command, List.of(flags), "-o", output))
                .isEqualTo(new Outcome(0, "", ""));
        return output;
    }

    /** For each conditional branch that has weights, the share of them that each of its labels gets. */
    private static List<Map<String, Double>> chances(String ir) {
        String kernel = ir.substring(0, ir.indexOf("\n}\n"));
        return Pattern.compile("br i1 \\S+, label %(\\S+), label %(\\S+), .*!prof (!\\d+)")
                .matcher(kernel)
                .results()
                .map(branch -> {
                    Matcher weights = Pattern.compile("(?m)^" + branch.group(3) + " = .*i32 (\\d+), i32 (\\d+)")
                            .matcher(ir);
                    assertThat(weights.find()).isTrue();
                    double first = Double.parseDouble(weights.group(1));
                    double share = first / (first + Double.parseDouble(weights.group(2)));
                    return Map.of(branch.group(1), share, branch.group(2), 1 - share);
                })
                .toList();
    }

    private String ir(List<String> command, Path profile) {
        List<String> unlinked =
                command.stream().filter(word -> !word.equals("-c")).toList();
        return Texts.read(rebuild(unlinked, profile, "-S", "-emit-llvm", "-fno-discard-value-names"));
    }

    /** The weights must lead from the entry to the loop with this intrinsic, and then go round it. */
    private static void assertWeightsLeadTo(String intrinsic, String ir) {
        List<Map<String, Double>> chances = chances(ir);
        String before = ir.substring(0, ir.indexOf("@llvm.amdgcn." + intrinsic));
        String loop = Pattern.compile("(?m)^(\\S+):")
                .matcher(before)
                .results()
                .toList()
                .getLast()
                .group(1);
        Map<String, Double> choice = chances.getFirst();
        String likely = Collections.max(choice.keySet(), Comparator.comparing(choice::get));

        assertThat(choice.get(likely)).isEqualTo(1.0);
        assertThat(ir).containsPattern("(?m)^" + Pattern.quote(likely) + ":.*\n.*label %" + Pattern.quote(loop) + ",");
        assertThat(chances.stream()
                        .filter(branch -> branch.containsKey(loop))
                        .toList()
                        .getLast()
                        .get(loop))
                .isCloseTo(1 - 1.0 / ROUNDS, within(0.001));
    }

    @ParameterizedTest
    @CsvSource({
        "clang-22, gfx942, branches.hip", "clang-22, gfx1201, branches.cl",
        "clang-19, gfx1100, branches.hip", "clang-19, gfx90a, branches.cl"
    })
    void theWeightsFollowThePath(String clang, String target, String file) {
        List<String> command = Tools.words(compile(clang, target, source(file)), "-O2");
        Path object = build(command, DEBUG);
        Path roots = profile(object, ROOTS);
        Path sines = profile(object, SINES);

        assertThat(Tools.run("llvm-profdata-22", "show", "--sample", "--all-functions", roots)
                        .ok())
                .containsSubsequence(
                        "inlined callee", "pick", "inlined callee", "roots", "3: " + WAVES * ROUNDS, "sines", "3: 0");
        assertWeightsLeadTo("sqrt", ir(command, roots));
        assertWeightsLeadTo("sin", ir(command, sines));
        assertThat(section(rebuild(command, roots), ".text")).isNotEqualTo(section(rebuild(command, sines), ".text"));
    }

    @Test
    void capturesAreMergedAndTheirLossesAreNamed() {
        Path object = build(Tools.words(compile("clang-22", "gfx942", source("branches.hip")), "-O2"), List.of("-g"));
        Path roots = trace(object, ROOTS, _ -> {});
        Outcome merged = Wavesmith.run("pgo", roots, trace(object, SINES, _ -> {}));

        assertThat(merged.ok())
                .containsPattern("(?m)^choose:\\d+:" + 2 * WAVES + "$")
                .containsSubsequence("roots", " 3: " + WAVES * ROUNDS, "sines", " 3: " + WAVES * ROUNDS);
        assertThat(merged.err()).doesNotContain("too low", "diverge");
        Outcome lossy = Wavesmith.run("pgo", trace(object, ROOTS, run -> run.lose(500, 700)));
        assertThat(List.of(lossy.ok(), lossy.err())).allMatch(text -> text.contains("counts are too low"));
    }

    @Test
    void anUnrolledLoopCountsTheTripsOfTheSource() {
        Path object = build(Tools.words(compile("clang-22", "gfx942", source("unrolled.cl")), "-O2"), DEBUG);
        assertThat(DeviceCode.disassembly(object)).containsPattern("v_sqrt[^:]*v_sqrt");
        assertThat(Texts.read(profile(object, ROOTS))).containsPattern("(?m)^ 5: " + WAVES * ROUNDS + "$");
    }

    @ParameterizedTest
    @CsvSource({"-g0", "-gline-tables-only"})
    void tooLittleDebugInformationIsRefused(String flag) {
        Path object = build(Tools.words(compile("clang-22", "gfx942", source("branches.hip")), "-O2"), List.of(flag));
        Path profile = folder.resolve("none.prof");
        Outcome outcome = Wavesmith.run("pgo", trace(object, ROOTS, _ -> {}), "-o", profile);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("choose", String.join(" ", DEBUG));
        assertThat(profile).doesNotExist();
    }

    @Test
    void aProfileReachesTheDeviceAloneAndAnUnusedOneIsNamed() throws IOException {
        Path other = folder.resolve("other.prof");
        Wavesmith.run("pgo", Corpus.project().resolve("examples/gemm"), "-o", other)
                .ok();
        Path own = Files.writeString(folder.resolve("own.prof"), "choose:9:9\n 1: 9\n 2: 9\n");
        Path object = folder.resolve("host.o");
        List<String> command = Tools.words(
                Tools.find("clang-22"),
                "--offload-arch=gfx942",
                "-nogpulib",
                "-nogpuinc",
                "--no-gpu-bundle-output",
                "-S",
                "-emit-llvm",
                source("branches.hip"));
        List<String> device = Tools.words(command, "--cuda-device-only", "-o", object);

        assertThat(Wavesmith.run("cc", "--profile", other, "--", device, "-O2").err())
                .contains("no kernel took up");
        assertThat(Wavesmith.run("cc", "--profile", own, "--", device).err()).contains("unoptimized");
        assertThat(Wavesmith.run("cc", "--profile", own, "--", device, "-O2").err())
                .isEmpty();
        assertThat(object).content().contains("ProfileSummary");
        Wavesmith.run("cc", "--profile", own, "--", command, "-O2", "--cuda-host-only", "-o", object)
                .ok();
        assertThat(object).content().contains("choose").doesNotContain("ProfileSummary");
    }
}
