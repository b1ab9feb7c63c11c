package dev.wavesmith.check.equivalence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RewritesTest {
    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        try (InputStream in = RewritesTest.class.getResourceAsStream("rewrites.txt")) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("\n\n", -1))
                    .skip(1)
                    .map(text -> text.strip().split("\n", -1))
                    .map(lines -> DynamicTest.dynamicTest(lines[0], () -> run(lines)));
        }
    }

    @Test
    void offsetsTellAccessesApartOnceLanesAreSaidToBeIndependent() {
        Kernel original =
                kernel("old.s", "ds_write2_b32 v0, v2, v3 offset1:2 / ds_read_b32 v4, v0 offset:4", Target.GFX942);
        Kernel swapped =
                kernel("new.s", "ds_read_b32 v4, v0 offset:4 / ds_write2_b32 v0, v2, v3 offset1:2", Target.GFX942);
        Kernel rebased =
                kernel("old.s", "ds_write_b32 v0, v2 / v_not_b32 v0, v0 / ds_read_b32 v4, v0 offset:4", Target.GFX942);
        Kernel overtaken = kernel(
                "new.s",
                "v_not_b32 v1, v0 / ds_read_b32 v4, v1 offset:4 / ds_write_b32 v0, v2 / v_not_b32 v0, v0",
                Target.GFX942);

        assertThat(Equivalence.compare(original, swapped, Lanes.INDEPENDENT).verdict())
                .isEqualTo(Verdict.SAME);
        assertThat(Equivalence.compare(rebased, overtaken, Lanes.INDEPENDENT).discrepancies())
                .singleElement()
                .matches(found -> found.verdict() == Verdict.DIFFERS);
    }

    @Test
    void everyBlockThatFailsIsNamed() {
        String code =
                "ds_write_b32 v0, v%d / s_cbranch_scc0 b / s_nop %d / ds_write_b32 v0, v0 / b: / ds_write_b32 v0, v%d";

        Comparison comparison = Equivalence.compare(
                kernel("old.s", code.formatted(1, 1, 1), Target.GFX942),
                kernel("new.s", code.formatted(2, 2, 2), Target.GFX942));

        assertThat(comparison.discrepancies()).extracting(Discrepancy::newBlock).containsExactly(0, 2);
    }

    @Test
    void theStartingModeCounts() {
        String code =
                "k: / s_endpgm / .rodata / .amdhsa_kernel k / .amdhsa_next_free_vgpr %d / %s / .end_amdhsa_kernel";
        Kernel original = kernel("old.s", code.formatted(8, ""), Target.GFX942);
        Kernel explicit = kernel("new.s", code.formatted(4, ".amdhsa_ieee_mode 1"), Target.GFX942);
        Kernel changed = kernel("new.s", code.formatted(8, ".amdhsa_float_denorm_mode_32 3"), Target.GFX942);

        assertThat(Equivalence.compare(original, explicit).verdict()).isEqualTo(Verdict.SAME);
        assertThat(Equivalence.compare(original, changed).verdict()).isEqualTo(Verdict.DIFFERS);
    }

    private static void run(String[] lines) {
        String[] heading = lines[0].split(" ", 3);
        Kernel original = kernel("old.s", lines[1], Target.named(heading[1]));
        Kernel rewrite = kernel("new.s", lines[2], Target.named(heading[1]));

        Comparison comparison = Equivalence.compare(original, rewrite);

        assertThat(comparison.verdict()).as("%s", comparison).hasToString(heading[0]);
        assertThat(Equivalence.compare(rewrite, original).verdict())
                .as("reversed")
                .hasToString(heading[0]);
        assertThat(Equivalence.compare(rewrite, rewrite).verdict()).isEqualTo(Verdict.SAME);
        if (lines.length > 3)
            assertThat(comparison.discrepancies().getFirst().message()).contains(lines[3]);
    }

    static Kernel kernel(String name, String code, Target target) {
        return Assembly.parse(name, code.replace(" / ", "\n") + "\n", target)
                .kernels()
                .getFirst();
    }
}
