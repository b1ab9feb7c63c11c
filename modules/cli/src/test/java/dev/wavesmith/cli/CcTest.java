package dev.wavesmith.cli;

import static dev.wavesmith.cli.DeviceCode.compile;
import static dev.wavesmith.cli.DeviceCode.disassembly;
import static dev.wavesmith.cli.DeviceCode.funcmap;
import static dev.wavesmith.cli.DeviceCode.source;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.Diagnostics;
import dev.wavesmith.base.Texts;
import dev.wavesmith.markers.Funcmap;
import dev.wavesmith.markers.Marker;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Outcome;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CcTest {
    private static final String CACHE_OPERATION = "(buffer|global)_(wb|inv|gl\\d_inv)";
    private static final Path TRANSPOSE = Corpus.project().resolve("examples/markers/transpose.cl");

    @TempDir
    Path folder;

    private Path build(List<String> options, List<String> command, Object... flags) {
        Path output = folder.resolve("marked.co");
        Outcome outcome = Wavesmith.run("cc", options, "--", command, Tools.words(flags), "-o", output);
        assertThat(outcome).isEqualTo(new Outcome(0, "", ""));
        return output;
    }

    private Path buildPlain(List<String> command, Object... flags) {
        Path output = folder.resolve("plain.co");
        Tools.run(new ProcessBuilder(Tools.words(command, Tools.words(flags), "-o", output)))
                .ok();
        return output;
    }

    /** The command as a process of its own, whose streams the compiler inherits. */
    private static List<String> launcher() {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return Tools.words(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "cc");
    }

    private Outcome runInFolder(Object... words) {
        return Tools.run(new ProcessBuilder(Tools.words(words)).directory(folder.toFile()));
    }

    /** A few builds that cover each compiler, family and level; with {@code -Dwavesmith.sweep=true}, all of them. */
    static Stream<Arguments> builds() {
        List<String> levels = List.of("-O0", "-O2", "-O3 -g");
        if (DeviceCode.SWEEP) {
            return Stream.of("clang-22", "clang-19")
                    .flatMap(clang -> DeviceCode.TARGETS.stream()
                            .filter(target -> clang.equals("clang-22")
                                    || !List.of("gfx950", "gfx1250").contains(target))
                            .flatMap(target -> levels.stream().map(level -> Arguments.of(clang, target, level))));
        }
        List<String> targets = List.of("gfx950", "gfx1250", "gfx1030", "gfx1201", "gfx1100", "gfx942");
        return IntStream.range(0, targets.size())
                .mapToObj(i -> Arguments.of(i < 3 ? "clang-22" : "clang-19", targets.get(i), levels.get(i % 3)));
    }

    @ParameterizedTest
    @MethodSource("builds")
    void buildsHipAndOpenCl(String clang, String target, String level) {
        List<String> flags = List.of(level.split(" ", -1));
        Path hip =
                build(List.of("--barriers", "--functions", "8"), compile(clang, target, source("regions.hip")), flags);
        Funcmap names = Funcmap.parse(funcmap(hip), Diagnostics.IGNORE);

        assertThat(names.markers().values())
                .extracting(Marker::name)
                .contains("load", "user@host\n", "lane", "guarded", "barrier", "_ZL10polynomialfi")
                .noneMatch(name -> name.contains("Region") || name.contains("unnamed"));
        assertThat(names.markers()).as("the id of the numeric marker").doesNotContainKey(2);
        assertThat(funcmap(hip)).contains("K:smooth", ":user%40host%0A\n");
        if (!level.equals("-O0")) assertThat(funcmap(hip)).doesNotContain("twice");
        assertThat(disassembly(hip)).contains("s_ttracedata", "s_getreg_b32").doesNotContainPattern(CACHE_OPERATION);

        Path openCl = build(
                List.of("--addresses", "memory,lds", "--functions", "1"), compile(clang, target, TRANSPOSE), flags);
        assertThat(funcmap(openCl))
                .contains("K:transpose", ":load\n", ":addr_trace_lds_load")
                .doesNotContain("F:");
        assertThat(disassembly(openCl)).contains("v_readlane_b32").doesNotContainPattern(CACHE_OPERATION);
    }

    @ParameterizedTest
    @MethodSource("builds")
    void withNothingToMarkTheCodeIsThatOfAPlainBuild(String clang, String target, String level) {
        for (String file : List.of("branches.hip", "branches.cl")) {
            List<String> command = Tools.words(compile(clang, target, source(file)), List.of(level.split(" ", -1)));
            // The driver would derive this id, and with it a symbol's name, from its arguments, to which cc adds one.
            if (file.endsWith(".hip")) command = Tools.words(command, "-cuid=1");
            Path output = folder.resolve("marked.co");
            Tools.run(new ProcessBuilder(Tools.words(command, "-o", output))).ok();
            byte[] plain = assertThat(output).binaryContent().actual();

            assertThat(build(List.of(), command)).hasBinaryContent(plain);
            // The kernel has no barrier, but only its IR shows that.
            assertThat(build(List.of("--barriers"), command)).hasBinaryContent(plain);
        }
    }

    @Test
    void theHeaderLeavesNoCodeUnlessAskedTo() throws IOException {
        List<String> command = compile("clang-22", "gfx1200", TRANSPOSE);
        assertThat(disassembly(buildPlain(command, "-O2", "-Wall", "-Werror"))).doesNotContain("ttracedata");
        assertThat(disassembly(build(List.of(), command, "-O2", "-DWAVESMITH_MARKERS=0")))
                .doesNotContain("ttracedata");
        assertThat(runInFolder(command, "-O2", "-DAMD_SQTT_MARKER_ENABLE=1").err())
                .contains("undefined", "sqtt_marker_enter");

        Path numeric = Files.writeString(folder.resolve("numeric.c"), """
                #include <wavesmith/markers.h>
                void f(void) { sqtt_marker_enter_id(100); sqtt_marker_exit_id(100); }
                """);
        assertThat(disassembly(buildPlain(
                        compile("clang-22", "gfx942", numeric), "-O2", "-Wall", "-Werror", "-DSQTT_ENABLED=1")))
                .containsSubsequence("m0, 0x192", "s_ttracedata", "m0, 1", "s_ttracedata");
    }

    @ParameterizedTest
    @CsvSource({"-O2", "--offload-new-driver", "--save-temps=obj"})
    void marksEveryTargetOfAHostObject(String flag) throws IOException {
        Path odd = Files.createDirectory(folder.resolve("it's a \"$folder\""));
        Path object = odd.resolve("a b.o");
        List<String> command = Tools.words(
                Tools.find("clang-22"),
                "--offload-arch=gfx90a,gfx1201",
                "-nogpulib",
                "-nogpuinc",
                "-O1",
                flag,
                "-I",
                Corpus.project().resolve("include"),
                "-I",
                source(""),
                "-MD",
                "-c",
                "-o",
                object,
                Files.copy(source("regions.hip"), odd.resolve("a b.hip")));
        Tools.run(new ProcessBuilder(command)).ok();
        String dependencies = Texts.read(odd.resolve("a b.d"));
        Files.delete(odd.resolve("a b.d"));

        Wavesmith.run("cc", command).ok();
        assertThat(Files.readString(object, ISO_8859_1).split("K:smooth\nU:1:load\n", -1))
                .hasSize(3);
        assertThat(odd.resolve("a b.d")).hasContent(dependencies);
    }

    @Test
    void modulesThatAreLinkedKeepTheirIdsApartOrAreRefused() throws IOException {
        for (String name : List.of("a", "b")) {
            Files.writeString(folder.resolve(name + ".hip"), """
                    #include <wavesmith/markers.h>
                    __attribute__((global)) void %s() { sqtt_marker_point("in %<s"); }
                    """.formatted(name));
            List<String> command = compile("clang-22", "gfx942", folder.resolve(name + ".hip"));
            Wavesmith.run("cc", command, "-O2", "-fgpu-rdc", "-o", folder.resolve(name + ".bc"))
                    .ok();
            Wavesmith.run("cc", command, "-O2", "-emit-llvm", "-o", folder.resolve(name + "-unaware.bc"))
                    .ok();
        }
        List<String> link = Tools.words(
                Tools.find("ld.lld-22"),
                "-shared",
                "-plugin-opt=mcpu=gfx942",
                "-plugin-opt=-amdgpu-internalize-symbols",
                "-o",
                "ab.co");

        runInFolder(link, "a.bc", "b.bc").ok();
        assertThat(Funcmap.parse(funcmap(folder.resolve("ab.co")), Diagnostics.IGNORE)
                        .markers()
                        .values())
                .extracting(Marker::name)
                .containsExactlyInAnyOrder("in a", "in b");
        assertThat(runInFolder(link, "a-unaware.bc", "b-unaware.bc").err())
                .contains("duplicate symbol", "SQTT_ID_BLOCK");
    }

    @Test
    void aCompilersMessagesAndStatusAreKept() throws IOException {
        Path file = Files.writeString(folder.resolve("bad.cl"), "#warning once\nkernel void k() { undeclared = 1; }\n");
        List<String> command = Tools.words(compile("clang-22", "gfx942", file), "-c", "-Lunused", "-o", "bad.o");
        Outcome plain = runInFolder(command);
        Files.writeString(folder.resolve("bad.o"), "stale");

        assertThat(plain.err()).contains("once", "undeclared", "unused");
        assertThat(runInFolder(launcher(), "--barriers", "--", command)).isEqualTo(plain);
        assertThat(folder.resolve("bad.o")).doesNotExist();
        assertThat(Wavesmith.run("cc", "--", "no-such-compiler").err()).contains("cannot run no-such-compiler");
    }

    @Test
    void aFailureStopsOnlyTheJobsThatNeedItsOutput() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.cl"), "kernel void k() { undeclared = 1; }\n");
        Files.writeString(folder.resolve("good.cl"), "void absent(void); kernel void g() { absent(); }\n");
        List<String> command = Tools.words(compile("clang-22", "gfx942", bad), "good.cl");
        assertThat(runInFolder(launcher(), "--barriers", "--", command)).isEqualTo(runInFolder(command));

        assertThat(runInFolder(launcher(), "--barriers", "--", command, "-c").status())
                .isEqualTo(1);
        assertThat(folder.resolve("good.o")).exists();

        Outcome link =
                runInFolder(launcher(), "--barriers", "--", compile("clang-22", "gfx942", folder.resolve("good.cl")));
        assertThat(link.err()).containsSubsequence("absent", "lld", "failed with exit status 1");
    }

    @Test
    void worksAsCMakesCompilerLauncher() throws IOException {
        Files.writeString(
                folder.resolve("CMakeLists.txt"), """
                cmake_minimum_required(VERSION 3.20)
                project(marked CXX)
                add_library(kernels OBJECT kernels.cpp)
                target_compile_options(kernels PRIVATE -xhip --offload-arch=gfx942 -nogpulib -nogpuinc -O2 "-I%s" "-I%s")
                """.formatted(Corpus.project().resolve("include"), source("")));
        Files.copy(source("regions.hip"), folder.resolve("kernels.cpp"));
        runInFolder(
                        Tools.find("cmake"),
                        "-G",
                        "Ninja",
                        "-B",
                        "build",
                        "-DCMAKE_CXX_COMPILER=" + Tools.find("clang++-22"),
                        "-DCMAKE_CXX_COMPILER_LAUNCHER=" + String.join(";", launcher()) + ";--barriers;--")
                .ok();

        runInFolder(Tools.find("ninja"), "-C", "build").ok();
        assertThat(folder.resolve("build/CMakeFiles/kernels.dir/kernels.cpp.o"))
                .content(ISO_8859_1)
                .contains(":barrier_wait\n");
        assertThat(runInFolder(Tools.find("ninja"), "-C", "build").ok()).contains("no work to do");
    }
}
