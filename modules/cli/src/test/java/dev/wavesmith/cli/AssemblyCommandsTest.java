package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.LlvmMc;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code expand} and {@code check --against}. */
class AssemblyCommandsTest {
    private static final Path SAXPY = Corpus.project().resolve("examples/saxpy/saxpy.s");
    private static final Path TUNED = SAXPY.resolveSibling("tuned.s");

    @TempDir
    Path folder;

    @Test
    void expandedTextStandsAlone() throws IOException {
        Path included = Files.copy(
                SAXPY, Files.createDirectory(folder.resolve("include")).resolve("saxpy.inc"));
        Path main = Files.writeString(folder.resolve("main.s"), ".include \"saxpy.inc\"\n");
        Path set = Files.writeString(folder.resolve("set.s"), "UNROLL = 8\n" + Files.readString(SAXPY));
        Path flat = folder.resolve("flat.s");

        Wavesmith.run(
                        "expand",
                        main,
                        "--arch",
                        "gfx942",
                        "-I",
                        included.getParent(),
                        "--defsym",
                        "UNROLL=0x8",
                        "-o",
                        flat)
                .ok();

        assertThat(LlvmMc.assemble(flat, "gfx942")).isEqualTo(LlvmMc.assemble(set, "gfx942"));
        assertThat(Wavesmith.run("expand", main, "--arch", "gfx942", "-I", included.getParent(), "-o", included)
                        .err())
                .contains("is an input");
    }

    @Test
    void aRewriteIsTheSameDiffersOrIsUnknown() throws IOException {
        Outcome wrong = against("v_fmac_f32 v4, s8, v3", "v_fmac_f32 v4, s8, v1");
        Outcome unreadable = against("s_waitcnt vmcnt(1)", ".long 0xd8000000");

        assertThat(Wavesmith.run("check", TUNED, "--against", SAXPY).ok()).startsWith("same: 1 kernel");
        assertThat(wrong.status()).isEqualTo(Exit.FINDING);
        assertThat(wrong.out()).contains("rewrite.s:21: error: `v_fmac_f32 v4, s8, v1`", "differs: 1 of 1 kernel");
        assertThat(unreadable.status()).isEqualTo(Exit.UNDECIDED);
        assertThat(unreadable.out()).contains("rewrite.s:20: unproven: `.long 0xd8000000` is not understood");
        assertThat(Wavesmith.run("check", TUNED, SAXPY, "--against", SAXPY).status())
                .isEqualTo(Exit.BAD_INPUT);
    }

    @Test
    void assemblyIsComparedWithTheCodeObjectThatItCameFrom() {
        Path object = Corpus.project().resolve("examples/gemm/synthetic_gfx942_code_object_id_1.out");
        Path lifted = folder.resolve("gemm.s");
        Wavesmith.run("lift", object, "-o", lifted).ok();

        assertThat(Wavesmith.run("check", lifted, "--against", object, "--format", "jsonl")
                        .ok())
                .contains("\"kernel\":\"gemm\",\"verdict\":\"same\"");
    }

    private Outcome against(String old, String replacement) throws IOException {
        Path rewrite = Files.writeString(
                folder.resolve("rewrite.s"), Files.readString(TUNED).replace(old, replacement));
        return Wavesmith.run("check", rewrite, "--against", SAXPY);
    }
}
