package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.Texts;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileSummaryTest {
    private static final int RANDOM_PROFILES = Integer.getInteger("wavesmith.profiles", 12);

    @TempDir
    Path folder;

    private static Path corpus(String name, String file) {
        return Corpus.path("profile-summary/" + name + "/" + file);
    }

    private static String convert(Path file, String form) {
        return Wavesmith.run("profile-summary", file, "--to", form).ok();
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** The flag as MLIR prints it, with the ratio in one spelling. */
    private static String mlirFlag(String text) {
        String flag = matches("#llvm.mlir.module_flag<\\w+, \"ProfileSummary\".*?>>>", text)
                .getFirst();
        return Pattern.compile("(?<=ratio = )\\S+")
                .matcher(flag)
                .replaceAll(ratio -> "" + Double.parseDouble(ratio.group()));
    }

    private static List<String> nodes(String ir) {
        return matches("(?m)^!\\d+ = .*", ir);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ok-among-other-flags",
                "ok-instr-minimal",
                "ok-partial-flag-only",
                "ok-ratio-only-inexact",
                "ok-sample-both-optionals",
                "ok-unsigned-64bit",
                "odd-trailing-entry"
            })
    void readsWhatMlirImportsAndExports(String name) throws IOException {
        String expected = mlirFlag(Texts.read(corpus(name, "import.stdout")));
        for (String file : List.of("input.ll", "import.stdout", "export.stdout")) {
            assertThat(mlirFlag(convert(corpus(name, file), "mlir"))).as(file).isEqualTo(expected);
        }
        Path ours = write("ours.ll", convert(corpus(name, "input.ll"), "llvm"));
        assertThat(mlirFlag(
                        Tools.run("mlir-translate-22", "--import-llvm", ours).ok()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"heavy-tail", "huge-counts", "inlined-and-calls", "ties-and-zeros", "tiny-total"})
    void computesTheFlagOfLlvmsSampleLoader(String name) {
        assertThat(nodes(convert(corpus("sample-" + name, "input.prof"), "llvm")))
                .isEqualTo(nodes(Texts.read(corpus("sample-" + name, "flag.stdout"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bad-count-is-double/input.ll         | 'MaxCount' must be an integer           | double 1.0
            bad-count-is-string/input.ll         | must be an integer                      | !"
            bad-detailed-double-operand/input.ll | must hold only integers                 | double
            bad-detailed-key/input.ll            | expected the key 'DetailedSummary'      | !"Details"
            bad-detailed-not-tuple/input.ll      | 'DetailedSummary' must be a tuple       | i64 3
            bad-detailed-string-operand/input.ll | must hold only integers                 | !"5"
            bad-detailed-two-operands/input.ll   | must have 3 operands                    | !{i32 10000, i64 5}
            bad-ends-at-partial-flag/input.ll    | the last entry is 'IsPartialProfile'    | i64 1
            bad-entry-not-tuple/input.ll         | must be a 2-element tuple               | !"ProfileFormat"
            bad-format-key/input.ll              | expected the key 'ProfileFormat'        | !"Format"
            bad-format-not-string/input.ll       | the format must be                      | i64 1
            bad-format-value/input.ll            | the format must be                      | !"ThreadTrace"
            bad-key-order/input.ll               | expected the key 'TotalCount'           | !"MaxCount"
            bad-one-element-pair/input.ll        | must be a 2-element tuple               | !{!"MaxInternalCount"}
            bad-ratio-is-integer/input.ll        | 'PartialProfileRatio' must be a double  | i64 1
            bad-seven-entries/input.ll           | needs at least 8 entries                | !1 = !{
            bad-three-element-pair/input.ll      | must be a 2-element tuple               | i64 5, i64 6
            odd-cs-flag-key/input.ll             | --context-sensitive                     | !"CSProfileSummary"
            export-bad-missing-field/input.mlir  | 'max_count' is missing                  | >
            export-bad-wrong-value/input.mlir    | needs a '#llvm.profile_summary'         | 3
            sample-bad-line/input.prof           | expected 'offset[.discriminator]: count | two: 20
            """)
    void aFaultIsNamedWithItsLine(String name, String cause, String offender) {
        Path file = Corpus.path("profile-summary/" + name);
        Outcome outcome = Wavesmith.run("profile-summary", file);

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).containsSubsequence(cause, offender);
        int line = Integer.parseInt(matches("(?<=:)\\d+(?=: )", outcome.err()).getFirst());
        assertThat(Texts.read(file).lines().toList().get(line - 1)).contains(offender);
    }

    @Test
    void showsTheThresholds() {
        Path file = corpus("ok-sample-both-optionals", "input.ll");
        assertThat(convert(file, "jsonl")).hasLineCount(1).contains("\"hot_threshold\":52,\"cold_threshold\":1,");
        assertThat(convert(file, "text")).containsPattern("hot_threshold +52\ncold_threshold +1\n");
        assertThat(convert(corpus("export-ok", "input.mlir"), "jsonl"))
                .isEqualTo(convert(corpus("export-ok", "export.stdout"), "jsonl"));
        assertThat(Wavesmith.run("profile-summary", corpus("odd-cs-flag-key", "input.ll"), "--context-sensitive")
                        .ok())
                .contains("CSInstrProf");
    }

    @Test
    void anEmptyDetailedSummaryIsReadButNotWrittenAsMlir() {
        String json = convert(corpus("ok-empty-detailed", "input.ll"), "jsonl");
        assertThat(json).contains("\"hot_threshold\":null", "\"detailed_summary\":[]");
        assertThat(convert(corpus("ok-empty-detailed", "import.stdout"), "jsonl"))
                .isEqualTo(json);
        assertThat(Wavesmith.run("profile-summary", corpus("ok-empty-detailed", "input.ll"), "--to", "mlir")
                        .err())
                .contains("MLIR has no syntax");
    }

    @Test
    void readsBitcodeAndFilesFromWindows() throws IOException {
        Path bitcode = folder.resolve("m.bc");
        Tools.run("llvm-as-22", corpus("ok-unsigned-64bit", "input.ll"), "-o", bitcode)
                .ok();
        assertThat(Wavesmith.runWith(new byte[0], System.getenv(), "profile-summary", bitcode, "--to", "jsonl")
                        .ok())
                .isEqualTo(convert(corpus("ok-unsigned-64bit", "input.ll"), "jsonl"));
        for (String name :
                List.of("ok-instr-minimal/input.ll", "export-ok/input.mlir", "sample-heavy-tail/input.prof")) {
            Path clean = Corpus.path("profile-summary/" + name);
            Path saved = write("saved", "\uFEFF\r\n" + Texts.read(clean).replace("\n", "\r\n\r\n"));
            assertThat(convert(saved, "jsonl")).isEqualTo(convert(clean, "jsonl"));
        }
    }

    @Test
    void setsTheFlagInIrAndLeavesTheRest() throws IOException {
        Path profile = corpus("sample-tiny-total", "input.prof");
        String code = "; keep   me\ndefine void @f() {\n  ret void, !note !200\n}\n!200 = !{}\n";
        for (String flags :
                List.of("", "!llvm.module.flags = !{}\n", Texts.read(corpus("ok-among-other-flags", "input.ll")))) {
            Path out = folder.resolve("out.ll");
            Wavesmith.run("profile-summary", profile, "--into", write("in.ll", code + flags), "-o", out)
                    .ok();

            assertThat(Texts.read(out)).startsWith(code).containsOnlyOnce("TotalCount");
            assertThat(Texts.read(out).contains("PIC Level")).isEqualTo(flags.contains("PIC Level"));
            Path printed = write("printed.ll", Tools.run("opt-22", "-S", out).ok());
            assertThat(convert(printed, "jsonl")).isEqualTo(convert(profile, "jsonl"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// module { \nllvm.func @f()\n",
                "#a = 1 : i32\nmodule @m attributes {x.y = \"}\", x.z = {a = #a}} {\n  llvm.func @f()\n}\n",
                "module {\n  llvm.func @f()\n  llvm.module_flags [#llvm.mlir.module_flag<min, \"PIC Level\", 2 : i32>]\n}\n",
                "module {\n  llvm.module_flags [#llvm.mlir.module_flag<error, \"ProfileSummary\", 3 : i32>]\n  llvm.func @f()\n}\n"
            })
    void setsTheFlagInMlir(String module) throws IOException {
        Path profile = corpus("sample-tiny-total", "input.prof");
        String changed = Wavesmith.run("profile-summary", profile, "--into", write("in.mlir", module))
                .ok();

        assertThat(changed.lines())
                .containsSubsequence(module.lines()
                        .filter(line -> !line.contains("module_flags"))
                        .toList());
        String exported = Tools.run("mlir-translate-22", "--mlir-to-llvmir", write("out.mlir", changed))
                .ok();
        assertThat(exported.contains("PIC Level")).isEqualTo(module.contains("PIC Level"));
        assertThat(convert(write("out.ll", exported), "jsonl")).isEqualTo(convert(profile, "jsonl"));
    }

    @Test
    void randomProfilesAgreeWithLlvmAndSurviveEveryRoundTrip() throws IOException {
        for (int seed = 0; seed < RANDOM_PROFILES; seed++) {
            Path profile = write("random.prof", randomProfile(new Random(seed)));
            String json = convert(profile, "jsonl");
            String shown = Tools.run("llvm-profdata-22", "show", "--sample", "--detailed-summary", profile)
                    .ok();
            assertThat(matches("(?<=\"min_count\":)\\d+", json)).isEqualTo(matches("(?<=count >= )\\d+", shown));
            assertThat(matches("\\d+(?=})", json)).isEqualTo(matches("\\d+(?= blocks )", shown));
            assertThat(matches("(?<=\"(max_function_count|num_functions|total_count)\":)\\d+", json))
                    .isEqualTo(matches("(?<=(Total functions|function count|Total count): )\\d+", shown)
                            .reversed());

            Path mlir = write("a.mlir", convert(write("a.ll", convert(profile, "llvm")), "mlir"));
            Path exported = write(
                    "b.ll",
                    Tools.run("mlir-translate-22", "--mlir-to-llvmir", mlir).ok());
            assertThat(convert(exported, "jsonl")).as("seed %d", seed).isEqualTo(json);
        }
    }

    /** Has repeated functions and locations, ties, zeros, call targets and inlining. */
    private static String randomProfile(Random random) {
        StringBuilder text = new StringBuilder("# a comment\n");
        long largest = 1L << random.nextInt(2, 54);
        for (int functions = 1 + random.nextInt(6); functions > 0; functions--) {
            text.append("f" + random.nextInt(5) + ":1:" + random.nextLong(largest) + "\n 0: 1\n");
            int depth = 1;
            for (int lines = random.nextInt(60); lines > 0; lines--) {
                depth = random.nextInt(4) == 0 ? 1 + random.nextInt(depth) : depth;
                text.append(" ".repeat(depth) + random.nextInt(30) + (random.nextBoolean() ? ": " : ".2: "));
                if (random.nextInt(6) == 0) {
                    text.append("g" + random.nextInt(3) + ":7\n");
                    depth++;
                } else {
                    long count = random.nextLong(largest) >> random.nextInt(40);
                    text.append(count + (random.nextInt(5) == 0 ? " ns::h(int, long):3 k:9\n" : "\n"));
                }
            }
        }
        return text.toString();
    }
}
