package dev.wavesmith.bench;

import dev.wavesmith.base.OutputFile;
import dev.wavesmith.base.Texts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** HIP sources and LLVM modules of a chosen size, made of tiled kernels that differ in their shapes. */
final class GeneratedKernels {
    private static final String PRELUDE = """
            #include <wavesmith/markers.h>
            #define DEVICE __attribute__((device)) static
            DEVICE void sync() {
                __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
                __builtin_amdgcn_s_barrier();
                __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
            }
            template <int N> DEVICE float activate(float x) {
                float sum = 1;
                for (int i = N % 7 + 2; i > 0; i--) sum = 1 + sum * x / i;
                return x > N ? x : x * sum;
            }
            template <int N, int ROWS = 2 + N % 3, int STEP = 4 << N % 2>
            DEVICE void product(const float *a, const float *b, float *c, int n, int k) {
                __attribute__((shared)) float tile[STEP][64 + N % 5];
                int lane = __builtin_amdgcn_workitem_id_x(), top = __builtin_amdgcn_workgroup_id_x() * ROWS;
                float sums[ROWS] = {};
                for (int at = 0; at < k; at += STEP) {
                    sqtt_marker_enter("load");
                    for (int i = 0; i < STEP; i++) tile[i][lane] = b[(at + i) * n + lane];
                    sync();
                    sqtt_marker_exit("load");
                    sqtt_marker_enter("multiply");
                    for (int row = 0; row < ROWS; row++) {
                        for (int i = 0; i < STEP; i++) sums[row] += a[(top + row) * k + at + i] * tile[i][lane ^ row];
                    }
                    sqtt_marker_exit("multiply");
                    sync();
                }
                for (int row = 0; row < ROWS; row++) c[(top + row) * n + lane] = activate<N>(sums[row]);
            }
            """;
    private static final Pattern DEFINITION = Pattern.compile("(?ms)^define .*?^}\n");
    private static final int SHAPES = 30;
    /** What one kernel takes in IR without optimization and with debug information, roughly. */
    private static final int DEBUG_BYTES = 29_000;

    private final Bench bench;
    private final Path folder;

    GeneratedKernels(Bench bench) throws IOException {
        this.bench = bench;
        this.folder = bench.scratch("kernels");
    }

    Path source(long kernels) throws IOException {
        StringBuilder text = new StringBuilder(PRELUDE);
        for (int i = 0; i < kernels; i++) {
            text.append("""
            extern "C" __attribute__((global)) void kernel%d(const float *a, const float *b, float *c, int n, int k) {
                product<%<d>(a, b, c, n, k);
            }
            """.formatted(i));
        }
        return Files.writeString(folder.resolve(kernels + ".hip"), text);
    }

    /** The words of a command that compiles the device code of {@code source}. */
    List<String> compile(Path source, String... flags) {
        List<String> words = new ArrayList<>(List.of(
                bench.option("--clang").orElse("clang-22"),
                "--offload-arch=gfx942",
                "--offload-device-only",
                "-nogpulib",
                "-nogpuinc",
                "-I" + bench.project().resolve("include"),
                source.toString()));
        words.addAll(List.of(flags));
        return words;
    }

    /** Optimized kernels, repeated under new names. */
    Path optimizedModule(long megabytes) throws IOException {
        Path module = folder.resolve("optimized-" + megabytes + "MB.ll");
        if (Files.exists(module)) return module;
        String seed = Texts.read(emit(SHAPES, folder.resolve("seed.ll"), "-O2"));
        List<String> definitions =
                DEFINITION.matcher(seed).results().map(MatchResult::group).toList();
        StringBuilder copies = new StringBuilder();
        for (int i = 0; copies.length() < megabytes * LargeCaptures.MEGABYTE; i++) {
            copies.append(definitions.get(i % definitions.size()).replaceFirst("@kernel", "@copy" + i + "_"))
                    .append('\n');
        }
        String text = new StringBuilder(seed)
                .insert(seed.indexOf("\ndefine ") + 1, copies)
                .toString();
        OutputFile.write(module, List.of(), out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        return module;
    }

    /** What clang's front end writes with {@code -g}. */
    Path debugModule(long megabytes) throws IOException {
        Path module = folder.resolve("debug-" + megabytes + "MB.ll");
        return Files.exists(module)
                ? module
                : emit(megabytes * LargeCaptures.MEGABYTE / DEBUG_BYTES, module, "-O0", "-g");
    }

    private Path emit(long kernels, Path module, String... flags) throws IOException {
        List<String> words = compile(source(kernels), flags);
        words.addAll(List.of("-DWAVESMITH_MARKERS=1", "-S", "-emit-llvm", "-o", module.toString()));
        Bench.secondsOnce(new ProcessBuilder(words), Set.of(0));
        return module;
    }
}
