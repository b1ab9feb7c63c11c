package dev.wavesmith.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Strings the statements of {@code pieces.cl} into OpenCL kernels with loops and branches, and has clang compile them. */
final class RandomKernels {
    private static final int VARIABLES = 4;

    private final String preamble;
    private final List<String> pieces = new ArrayList<>();
    private final Random random;

    private RandomKernels(Build build, long seed) throws IOException {
        String[] parts;
        try (InputStream in = RandomKernels.class.getResourceAsStream("pieces.cl")) {
            parts = new String(in.readAllBytes(), UTF_8).split("\n// piece ", -1);
        }
        preamble = parts[0] + "\n";
        for (int i = 1; i < parts.length; i++) {
            String[] targetsAndCode = parts[i].split("\n", 2);
            boolean isSpecial = targetsAndCode[0].contains(build.target.toString());
            if (isSpecial || targetsAndCode[0].equals("all")) pieces.add(targetsAndCode[1]);
            if (isSpecial) pieces.add(targetsAndCode[1]);
        }
        random = new Random(seed + build.ordinal());
    }

    /** Optimised LLVM IR for {@code count} kernels, in a file in {@code folder}. */
    static Path compile(Build build, int count, Path folder) throws IOException {
        RandomKernels kernels = new RandomKernels(build, Long.getLong("check.seed", 1));
        StringBuilder source = new StringBuilder(kernels.preamble);
        for (int i = 0; i < count; i++) source.append(kernels.kernel("kernel" + i));
        Path file = Files.writeString(folder.resolve(build + ".cl"), source);
        Path ir = folder.resolve(build + ".ll");
        List<String> language =
                List.of("-cl-std=CL2.0", "-cl-no-stdinc", "-nogpulib", "-DWAVE_SIZE=" + build.waveSize());
        List<String> target = List.of(
                "--target=amdgcn-amd-amdhsa",
                "-mcpu=" + build.target,
                "-Xclang",
                "-target-feature",
                "-Xclang",
                build.feature);
        // Clang also makes a callable twin of each kernel, which internalizing drops.
        List<String> passes = List.of("-O2", "-mllvm", "-amdgpu-internalize-symbols");
        Tools.run("clang-22", language, target, passes, "-S", "-emit-llvm", file, "-o", ir)
                .ok();
        return ir;
    }

    private String kernel(String name) {
        return """
                kernel void %s(const global float *restrict in, global float *out, constant float *table, int n) {
                  local float lds[256];
                  int tid = __builtin_amdgcn_workitem_id_x(), i0 = n, i1 = tid, i2 = 3 * n, i3 = tid ^ n;
                  float f0 = tid, f1 = n, f2 = in[tid], f3 = 0.5f;
                  lds[tid] = f0;
                  SYNC();
                %s
                  out[tid] = f0 * f1 + f2 * f3 + (i0 ^ i1) + i2 * i3;
                }
                """.formatted(name, statements(3 + random.nextInt(6), 0));
    }

    private String statements(int count, int depth) {
        StringBuilder code = new StringBuilder();
        for (int i = 0; i < count; i++) code.append(statement(depth)).append('\n');
        return code.toString();
    }

    private String statement(int depth) {
        int choice = depth < 2 ? random.nextInt(12) : Integer.MAX_VALUE;
        String head = switch (choice) {
            case 0, 1 -> "for (int trip = 0; trip < n; trip++, $I += 64)";
            case 2 -> "if ($F > $G)";
            case 3 -> "if (n & (1 << $N))";
            default -> "";
        };
        if (head.isEmpty()) return filled(pieces.get(random.nextInt(pieces.size())));
        return filled(head) + " {\n" + statements(1 + random.nextInt(3), depth + 1) + "}";
    }

    private String filled(String piece) {
        int first = random.nextInt(VARIABLES);
        int second = (first + 1 + random.nextInt(VARIABLES - 1)) % VARIABLES;
        return piece.replace("$F", "f" + first)
                .replace("$G", "f" + second)
                .replace("$I", "i" + second)
                .replace("$J", "i" + first)
                .replace("$N", String.valueOf(1 + random.nextInt(9)));
    }
}
