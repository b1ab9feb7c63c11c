package dev.wavesmith.viewer;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.synth.Script;
import dev.wavesmith.synth.SyntheticCapture;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Captures for the viewer's tests. */
final class Fixtures {
    static final String MARKUP = "</script><img src=x onerror=alert(1)>";
    static final String SECRET = "a secret that no page may hold";

    private Fixtures() {}

    static Viewer viewer(List<Path> captures, Path... sources) {
        Subject.Options options = new Subject.Options(List.of(), List.of(), List.of(sources));
        return new Viewer(Subject.openAll(captures, options, Diagnostics.IGNORE), 2, Diagnostics.IGNORE);
    }

    static Path example(String name) {
        return Corpus.project().resolve("examples").resolve(name);
    }

    static <T> T get(Viewer viewer, String path, Class<T> type) {
        return type.cast(viewer.get(path).orElseThrow());
    }

    /**
     * A capture whose kernel's name and source are markup, and whose debug information names files outside
     * {@code folder/src}: by an absolute path, by {@code ..}, and through a link.
     */
    static Path withOddNames(Path folder) throws IOException {
        Path sources = Files.createDirectories(folder.resolve("src"));
        Path secret = Files.writeString(folder.resolve("secret.c"), SECRET);
        Files.createSymbolicLink(sources.resolve("link.c"), secret);
        Files.writeString(sources.resolve("id_rsa"), SECRET);
        StringBuilder code = new StringBuilder("// " + MARKUP + "\n");
        code.append("__attribute__((global)) void named(volatile int *p) __asm__(\"" + MARKUP + "\");\n");
        code.append("__attribute__((global)) void named(volatile int *p) {\n p[0] = 1;\n");
        for (Object path : List.of(secret, "../secret.c", sources.resolve("link.c"), sources.resolve("id_rsa")))
            code.append("#line 1 \"" + path + "\"\n p[1] = p[2];\n");
        return synthetic(Files.writeString(sources.resolve("odd.hip"), code + "}\n"), MARKUP, folder.resolve("odd"));
    }

    /** One wave of a kernel of 50,000 instructions. */
    static Path longKernel(Path folder) {
        Path source = Corpus.project().resolve("modules/viewer/src/test/resources/long.hip");
        return synthetic(source, "unrolled", folder.resolve("long"));
    }

    /** One wave that runs the example's loop so often that its records fill several pages. */
    static Path longWave(Path folder, int trips) {
        new SyntheticCapture(folder, example("gemm/synthetic_gfx942_code_object_id_1.out"))
                .dispatch(
                        1,
                        "gemm",
                        run -> run.workgroup(SyntheticCapture.FIRST_CYCLE, 0, 1, _ -> Script.looping(trips)));
        return folder;
    }

    private static Path synthetic(Path source, String kernel, Path capture) {
        Path object = Path.of(capture + ".hsaco");
        Tools.find("ld.lld-22");
        Tools.run(
                        "clang-22",
                        "--offload-device-only",
                        "--no-gpu-bundle-output",
                        "-nogpuinc",
                        "--offload-arch=gfx942",
                        "-nogpulib",
                        "-O2",
                        "-g",
                        source,
                        "-o",
                        object)
                .ok();
        new SyntheticCapture(capture, object)
                .dispatch(1, kernel, run -> run.workgroup(SyntheticCapture.FIRST_CYCLE, 0, 1, _ -> Script.looping(1)));
        return capture;
    }
}
