package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Tools;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;

/** Compiler commands for the kernels of the marker and profile tests, and what LLVM's tools see in the result. */
final class DeviceCode {
    static final List<String> TARGETS = List.of(
            "gfx900", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1010", "gfx1030", "gfx1100", "gfx1151", "gfx1200",
            "gfx1201", "gfx1250");

    /** Whether to build for all of {@link #TARGETS}, which takes minutes. */
    static final boolean SWEEP = Boolean.getBoolean("wavesmith.sweep");

    private DeviceCode() {}

    static Path source(String name) {
        return Corpus.project().resolve("modules/cli/src/test/resources/dev/wavesmith/cli/markers/" + name);
    }

    /** The start of a command that compiles a HIP or OpenCL file into one code object. */
    static List<String> compile(String clang, String target, Path source) {
        List<String> language = source.toString().endsWith(".hip")
                ? List.of("--offload-arch=" + target, "--cuda-device-only", "--no-gpu-bundle-output", "-nogpuinc", "-c")
                : List.of("--target=amdgcn-amd-amdhsa", "-mcpu=" + target);
        return Tools.words(
                Tools.find(clang), language, "-nogpulib", "-I", Corpus.project().resolve("include"), source);
    }

    static byte[] section(Path codeObject, String name) {
        return CodeObject.open(codeObject)
                .section(name)
                .map(bytes -> bytes.toArray(ValueLayout.JAVA_BYTE))
                .orElse(new byte[0]);
    }

    static String funcmap(Path codeObject) {
        return new String(section(codeObject, Funcmap.SECTION), UTF_8);
    }

    /** One instruction a line, without addresses and encodings. */
    static String disassembly(Path codeObject) {
        return Tools.run("llvm-objdump-22", "-d", codeObject).ok().replaceAll("(?m)^\\t|\\s*//.*$", "");
    }
}
