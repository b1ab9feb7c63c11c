package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each pass, each fault that StinkyTofu is known to have, and the command around them. */
final class OptTest {
    private static final Path SAXPY = Corpus.project().resolve("examples/saxpy/saxpy.s");

    @TempDir
    Path folder;

    static Stream<Named<List<String>>> cases() throws IOException {
        try (InputStream in = OptTest.class.getResourceAsStream("passes.txt")) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("\n\n", -1))
                    .skip(1)
                    .map(each -> each.lines().toList())
                    .map(lines -> Named.of(lines.getFirst(), lines));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void passes(List<String> lines) throws IOException {
        Outcome outcome = opt(lines.get(1), write("in.s", lines.get(2)));
        assertThat(String.join(" / ", outcome.ok().lines().map(String::strip).toList()))
                .as(lines.getFirst())
                .isEqualTo(lines.get(lines.get(3).equals("=") ? 2 : 3));
        for (String words : lines.subList(4, lines.size()))
            assertThat(outcome.err()).contains(words);
    }

    @Test
    void irGetsItsBlocksImplicitOperandsAndPhis() throws IOException {
        Path ir = write(
                "loop.stir",
                "v0 = \"st.v_mov_b32\"(0) / top: / v0 = \"st.ds_load_b32\"(v0) { mod.memtoken = { tokens = [3] } }"
                        + " / s0 = \"st.s_sub_u32\"(s0, 1) / \"st.s_cbranch_scc0\"(\"top\") / \"st.s_endpgm\"()");
        assertThat(opt("--CFGBuilderPass", ir).ok()).isEmpty();
        assertThat(opt("--CFGBuilderPass --StinkyBuildImplicitDependencyPass --BuildUseDefChainPass --print-output", ir)
                        .ok())
                .containsSubsequence(
                        "Successors: ^top",
                        "^top:",
                        "v0 = \"st.PHI\"(v0, v0)",
                        "\"st.ds_load_b32\"(v0, LDS3)",
                        "s0, SCC0 = \"st.s_sub_u32\"",
                        "Successors: ^top, ^top_1",
                        "^top_1:");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--FrobPass | s_endpgm | Unknown pass 'FrobPass'",
                "--BuildUseDefChainPass=frob | s_endpgm | Unknown argument 'frob'",
                "--RemoveInstructionPass | s_endpgm | needs a list of mnemonics",
                "-O2 --CFGBuilderPass | s_endpgm | cannot be combined",
                "--CFGBuilderPass --from-label frob | s_endpgm | label 'frob' not found",
                "--InsertWaitAluPass | .long 0 | --allow-opaque-text",
                "--MemTokenConsistencyCheckPass | ds_load_b32 v1, v0 // st.token:1 / ds_load_b32 v2, v0 | [NO TOKEN]"
            })
    void errorsNameTheirCauseAndWriteNothing(String arguments, String code, String cause) throws IOException {
        Outcome outcome = opt("--arch gfx1250 " + arguments, write("in.s", code), "-o", folder.resolve("out.s"));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains(cause);
        assertThat(folder.resolve("out.s")).doesNotExist();
    }

    @Test
    void anInputIsNeverOverwritten() throws IOException {
        Path copy = Files.copy(SAXPY, folder.resolve("saxpy.s"));
        assertThat(opt("-O2", copy, "-o", copy).status()).isEqualTo(1);
        assertThat(copy).hasSameTextualContentAs(SAXPY);
    }

    @Test
    void windowsLineEndsStay() throws IOException {
        Path file = Files.writeString(
                folder.resolve("crlf.s"), Files.readString(SAXPY).replace("\n", "\r\n"));
        assertThat(opt("-O2", file).ok()).isEqualTo(opt("-O2", SAXPY).ok().replace("\n", "\r\n"));
    }

    @Test
    void oneBadFileOfAFolderCostsOnlyItsOwnResult() throws IOException {
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.copy(SAXPY, in.resolve("good.s"));
        write("in/bad.s", ".rept 2");
        Outcome outcome = opt("-O2 --threads 2", in, "-o", folder.resolve("out"));
        assertThat(outcome.err()).contains("1 of 2 files were not written", "bad.s");
        assertThat(folder.resolve("out/good.s")).hasContent(opt("-O2", SAXPY).ok());
    }

    private Path write(String name, String statements) throws IOException {
        return Files.writeString(folder.resolve(name), statements.replace(" / ", "\n") + "\n");
    }

    private static Outcome opt(String flags, Object... rest) {
        return Wavesmith.run("opt", List.of(flags.split(" ", -1)), List.of(rest));
    }
}
