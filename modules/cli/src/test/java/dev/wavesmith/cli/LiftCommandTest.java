package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiftCommandTest {
    @TempDir
    Path folder;

    private Path library;

    @BeforeEach
    void embedTwoCodeObjects() throws IOException {
        library = Files.write(folder.resolve("library.bin"), new byte[13]);
        for (String object : new String[] {
            "gfx1100_gemm/0_gfx1100_code_object_id_1.out",
            "gfx942_global_load_small/3466414_gfx942_code_object_id_2.out"
        }) {
            Files.write(library, Files.readAllBytes(Corpus.path("sqtt/" + object)), StandardOpenOption.APPEND);
        }
    }

    @Test
    void aCodeObjectIsChosenByTargetKernelOrNumber() {
        String byTarget = Wavesmith.run("lift", library, "--arch", "gfx1100").ok();

        assertThat(byTarget).contains("E_32_32_4:\n", "E_32_32_4.kd:\n", ".amdgpu_metadata");
        assertThat(Wavesmith.run("lift", library, "--kernel", "E_32*").ok()).isEqualTo(byTarget);
        assertThat(Wavesmith.run("lift", library + "#1", "--readable").ok()).contains(".amdhsa_kernel E_32_32_4\n");
        assertThat(Wavesmith.run("lift", library + "#1").ok()).isEqualTo(byTarget);
    }

    @Test
    void otherKernelsAreLeftOut() {
        assertThat(Wavesmith.run("lift", library + "#2").ok()).contains("fillBufferAligned:", "copyBufferRect:");
        assertThat(Wavesmith.run("lift", library, "--kernel", "*fillBufferAligned")
                        .ok())
                .contains("fillBufferAligned:")
                .doesNotContain("copyBufferRect");
    }

    @Test
    void infoTakesKernelsOfEitherKind() {
        Path object = Corpus.path("sqtt/gfx950_fp4_gemm/62448_gfx950_code_object_id_4.out");
        Path lifted = folder.resolve("gemm.s");
        Wavesmith.run("lift", object, "-o", lifted).ok();

        assertThat(Wavesmith.run("info", object, "--lds", 65536).ok())
                .contains("gfx950, 64 lanes a wave", "65,536 bytes a work-group", "waves a SIMD")
                .isEqualTo(Wavesmith.run("info", lifted, "--lds", 65536).ok());
        assertError(Wavesmith.run("info", object, "--workgroup-size", 2048), "1 to 1024 lanes");
    }

    @Test
    void eachErrorNamesItsCause() throws IOException {
        assertError(Wavesmith.run("lift", library), "holds 2 code objects, for gfx1100, gfx942");
        assertError(Wavesmith.run("lift", library, "--arch", "gfx950"), "no code for gfx950, only for gfx1100, gfx942");
        assertError(Wavesmith.run("lift", library, "--kernel", "x*"), "no kernel that matches 'x*'");
        assertError(Wavesmith.run("lift", library + "#3"), "no such code object");
        assertError(Wavesmith.run("lift", Files.write(folder.resolve("zeros"), new byte[99])), "no AMDGPU code object");
        assertError(Wavesmith.run("lift", library + "#1", "-o", library), "library.bin");
    }

    private static void assertError(Outcome outcome, String cause) {
        assertThat(outcome.status()).isEqualTo(Exit.BAD_INPUT);
        assertThat(outcome.err()).contains(cause);
    }
}
