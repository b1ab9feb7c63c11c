package dev.wavesmith.codeobject;

import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Tools;
import java.nio.file.Path;
import java.util.List;

/** Builds code objects from the sources among the test resources. */
final class Samples {
    private Samples() {}

    static Path source(String name) {
        return Corpus.project().resolve("modules/codeobject/src/test/resources/dev/wavesmith/codeobject/" + name);
    }

    /** Two units with deeply inlined kernels, linked together so that they refer to each other's debug entries. */
    static Path deepKernels(Path folder, String target, List<String> flags, List<String> linkFlags) {
        for (String unit : List.of("deep", "far")) {
            Path bitcode = folder.resolve(unit + ".bc");
            Tools.run(
                            "clang-22",
                            List.of("-O2", "-c", "-nogpulib", "-nogpuinc", "--cuda-device-only", "-fgpu-rdc"),
                            List.of("--no-gpu-bundle-output", "--offload-arch=" + target, "-o", bitcode),
                            flags,
                            source(unit + ".hip"))
                    .ok();
        }
        Path linked = folder.resolve("deep.hsaco");
        Tools.run(
                        "ld.lld-22",
                        List.of("-shared", "-plugin-opt=mcpu=" + target, "-o", linked),
                        linkFlags,
                        folder.resolve("deep.bc"),
                        folder.resolve("far.bc"))
                .ok();
        return linked;
    }

    /** Assembles and links a file, beside it. */
    static Path assemble(Path source, String target) {
        Path object = Path.of(source + ".o");
        Path linked = Path.of(source + ".hsaco");
        Tools.run("llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=" + target, "-filetype=obj", "-o", object, source)
                .ok();
        Tools.run("ld.lld-22", "-shared", "-o", linked, object).ok();
        return linked;
    }
}
