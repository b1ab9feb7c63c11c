package dev.wavesmith.asm.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.ReadOptions;
import dev.wavesmith.base.Format;
import dev.wavesmith.base.Glob;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.Target;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelReportTest {
    private static final int KERNELS = 30;
    private static final KernelReport.Launch AS_COMPILED = new KernelReport.Launch(0, 0);

    @TempDir
    Path folder;

    /** The compiler notes its own figures in comments. Its assembly and its object must both give them. */
    @ParameterizedTest
    @CsvSource({
        "gfx906, -mwavefrontsize64",
        "gfx942, -mwavefrontsize64",
        "gfx950, -mwavefrontsize64",
        "gfx1030, -mcumode",
        "gfx1100, -mwavefrontsize64",
        "gfx1201, -mno-cumode",
        "gfx1250, -mno-wavefrontsize64"
    })
    void agreesWithTheCompiler(String target, String flag) throws IOException {
        Path source = Files.writeString(folder.resolve("kernels.cl"), kernels(target));
        Path assembly = folder.resolve("kernels.s");
        Path object = folder.resolve("kernels.o");
        List<String> flags = List.of("--target=amdgcn-amd-amdhsa", "-mcpu=" + target, "-nogpulib", "-O1", flag);
        Tools.run("clang-22", flags, "-S", "-o", assembly, source).ok();
        Tools.run("clang-22", flags, "-c", "-o", object, assembly).ok();
        String notes = Files.readString(assembly);

        for (Path file : List.of(assembly, object)) {
            List<String[]> rows = report(file, null, Format.CSV, AS_COMPILED)
                    .replace("\"", "")
                    .lines()
                    .skip(1)
                    .map(row -> row.split(",", -1))
                    .toList();
            assertThat(rows).hasSize(KERNELS);
            assertThat(rows).extracting(row -> row[4]).isEqualTo(noted(notes, "TotalNumSgprs"));
            assertThat(rows).extracting(row -> row[5]).isEqualTo(noted(notes, "LDSByteSize"));
            assertThat(rows).extracting(row -> row[10]).isEqualTo(noted(notes, "Occupancy"));
            if (!target.startsWith("gfx94") && !target.startsWith("gfx95")) {
                assertThat(rows).extracting(row -> row[2]).isEqualTo(noted(notes, "NumVgprs"));
            } else {
                assertThat(rows).extracting(row -> row[3]).isEqualTo(noted(notes, "NumAgprs"));
            }
        }
    }

    @Test
    void bareCodeIsCountedAndTheLaunchAddsLds() throws IOException {
        Path file = Files.writeString(folder.resolve("bare.s"), """
                gemm:
                  v_accvgpr_write_b32 a63, v98
                  s_mov_b32 s20, 0
                  s_endpgm
                """);

        String text = report(file, Target.GFX942, Format.TEXT, new KernelReport.Launch(256, 20_000));

        assertThat(text).isEqualTo("""
                gemm
                  target     gfx942, 64 lanes a wave, 256 a work-group
                  registers  100 VGPRs, 64 AGPRs, 21 SGPRs
                  LDS        20,000 bytes a work-group
                  scratch    0 bytes a lane
                  occupancy  3 of 8 waves a SIMD
                             limited by VGPRs: 128 with the AGPRs would allow 4 waves
                             limited by LDS: 16,384 bytes would allow 4 waves or more
                """);
    }

    private static String report(Path file, Target target, Format format, KernelReport.Launch launch) {
        TextBuffer out = new TextBuffer();
        new KernelReport(List.of(file), ReadOptions.of(target), Glob.ALL, launch).write(format, out);
        return out.toString();
    }

    private static List<String> noted(String assembly, String figure) {
        return Pattern.compile("(?s); Kernel info:.*?; " + figure + ": (\\d+)")
                .matcher(assembly)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static String kernels(String target) {
        Random random = new Random(target.hashCode());
        // The compiler does not round LDS up to the blocks in which it is handed out.
        int ldsBlock = Target.named(target).resources().ldsGranule() / Integer.BYTES;
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < KERNELS; i++) {
            String clobbers =
                    "\"v" + (8 + random.nextInt(i % 2 == 0 ? 20 : 120)) + "\", \"s" + random.nextInt(96) + "\"";
            if (target.matches("gfx9[45].") && i % 3 == 0) clobbers += ", \"a" + random.nextInt(100) + "\"";
            source.append("""
                    __attribute__((reqd_work_group_size(%d, 2, 1))) kernel void k%d(global int *out) {
                        volatile local int tile[%d];
                        tile[*out] = 1;
                        __asm__ volatile("" ::: %s);
                    }
                    """.formatted(
                            32 * (1 + random.nextInt(4)),
                            i,
                            ldsBlock * (1 + random.nextInt(i % 3 == 1 ? 16_000 / ldsBlock : 2)),
                            clobbers));
        }
        return source.toString();
    }
}
