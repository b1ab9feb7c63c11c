package dev.wavesmith.codeobject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.isa.Target;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedCodeTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "clang-22, --cuda-device-only",
        "clang-22, --cuda-device-only --offload-compress",
        "clang-19, --cuda-device-only --offload-compress",
        "clang-22, -c",
        "clang-22, -shared -fPIC -nostdlib -no-hip-rt --offload-compress",
    })
    void findsEachTargetOfWhatClangBuilds(String clang, String flags) {
        Path file = build(clang, flags);

        List<CodeObject> found = EmbeddedCode.in(file, Diagnostics.IGNORE);

        assertThat(found).extracting(CodeObject::target).containsExactlyInAnyOrder(Target.GFX942, Target.GFX1100);
        assertThat(found).extracting(CodeObject::name).containsExactly(file + "#1", file + "#2");
        for (CodeObject code : found) {
            KernelSymbol kernel = code.kernels().getFirst();
            assertThat(kernel.function().demangledName()).isEqualTo("scale(float*, float)");
            assertThat(kernel.descriptor().get(DescriptorField.GROUP_SEGMENT_FIXED_SIZE))
                    .isEqualTo(4096);
            assertThat(kernel.descriptor().waveSize()).isEqualTo(code.target().defaultWaveSize());
            assertThat(code.metadata().kernel(kernel.name()).get(".group_segment_fixed_size"))
                    .isEqualTo(4096L);
            assertThat(code.instructions(kernel.function()))
                    .anyMatch(i -> i.mnemonic().equals("s_barrier"));
        }
    }

    @Test
    void aBundleThatIsCutOffIsReported() throws IOException {
        Path file = build("clang-22", "--cuda-device-only --offload-compress");
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, whole);
        Files.write(file, Arrays.copyOf(whole, whole.length / 2), StandardOpenOption.APPEND);
        List<String> warnings = new ArrayList<>();

        assertThat(EmbeddedCode.in(file, warnings::add)).hasSize(2);
        assertThat(warnings).singleElement().asString().contains(file.toString(), "cut off or corrupt");
    }

    private Path build(String clang, String flags) {
        Path file = folder.resolve("program");
        Tools.run(
                        clang,
                        List.of("-O2", "-nogpulib", "-nogpuinc", "--offload-arch=gfx942", "--offload-arch=gfx1100"),
                        List.of(flags.split(" ", -1)),
                        List.of("-o", file, Samples.source("program.hip")))
                .ok();
        return file;
    }
}
