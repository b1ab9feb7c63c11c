package dev.wavesmith.asm.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.codeobject.CodeObject;
import dev.wavesmith.codeobject.FunctionSymbol;
import dev.wavesmith.codeobject.KernelDescriptor;
import dev.wavesmith.codeobject.KernelSymbol;
import dev.wavesmith.isa.Target;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lifts code objects, assembles and links the text with LLVM's tools, and compares. */
class LifterTest {
    private static final long LARGEST_IN_CORPUS = Long.getLong("wavesmith.largest", 200_000);

    @TempDir
    Path folder;

    @Test
    void theCodeObjectsOfRealCaptures() throws IOException {
        try (Stream<Path> files = Files.walk(Corpus.path("sqtt"))) {
            List<Path> objects = files.filter(
                            f -> f.toString().endsWith(".out") && f.toFile().length() < LARGEST_IN_CORPUS)
                    .toList();
            assertThat(objects).hasSizeGreaterThan(30);
            for (Path file : objects) {
                Target named = Target.named(file.getFileName().toString().split("_", -1)[1]);
                assertRoundTrip(CodeObject.open(file).assuming(named), folder);
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(named = Corpus.SHIPPED, matches = ".+")
    void shippedCodeObjects() throws IOException {
        for (Path file : Corpus.shipped(".co")) assertRoundTrip(CodeObject.open(file), folder);
    }

    @ParameterizedTest
    @CsvSource({
        "clang-22, gfx90a:xnack+, -O2",
        "clang-22, gfx950, -mllvm -amdgpu-kernarg-preload-count=2",
        "clang-19, gfx1030, -mwavefrontsize64",
        "clang-22, gfx1100, -mllvm -amdgpu-s-branch-bits=5",
        "clang-22, gfx1201, -mllvm -amdgpu-s-branch-bits=6",
        "clang-22, gfx1250, -mllvm -amdgpu-s-branch-bits=5",
    })
    void compiledReferencesBecomeLabels(String clang, String target, String flags) throws IOException {
        Path object = compile(clang, target, flags);
        CodeObject linked = CodeObject.open(link(object));

        String text = assertRoundTrip(linked, folder);

        assertThat(text).contains("_Z4rootf@rel", "elsewhere@gotpcrel", ".name: !str on");
        assertThat(text.lines().filter(line -> line.matches("\ts_c?branch.*")))
                .isNotEmpty()
                .allMatch(line -> line.contains(" .L"));
        assertSameProgram(reassemble(lift(CodeObject.open(object), Fidelity.BYTES), folder), linked);
    }

    @Test
    void referencesFollowCodeThatMoves() throws IOException {
        Path object = compile("clang-22", "gfx942", "-DONE_SECTION -mllvm -amdgpu-s-branch-bits=5");
        String lifted = lift(CodeObject.open(link(object)), Fidelity.BYTES);
        String compiled =
                Files.readString(compile("clang-22", "gfx942", "-S -DONE_SECTION -mllvm -amdgpu-s-branch-bits=5"));
        String header = lifted.lines().findFirst().orElseThrow() + "\n";

        CodeObject moved = reassemble(lifted.replace("\ts_swappc", "\ts_nop 1\n\ts_swappc"), folder);
        CodeObject expected = reassemble(header + compiled.replace("\ts_swappc", "\ts_nop 1\n\ts_swappc"), folder);

        assertThat(lifted).contains(")&4294967295");
        assertThat(moved.functions()).isEqualTo(expected.functions());
        for (FunctionSymbol function : moved.functions()) {
            assertThat(moved.instructions(function)).isEqualTo(expected.instructions(function));
        }
    }

    @Test
    void onlyWhatTheAssemblerCannotSpellIsWrittenAsWords() {
        CodeObject code = CodeObject.open(Corpus.path("sqtt/gfx1100_ops/0_gfx1100_code_object_id_1.out"));

        String exact = lift(code, Fidelity.BYTES);
        String readable = lift(code, Fidelity.MEANING);

        assertThat(exact)
                .contains("\t.long 0xd8000000, 0x20403000 ; st.means: ds_add_u32 v0, v48\n", "\tv_mov_b32_e32 v0, 0\n");
        assertThat(readable).contains("\tds_add_u32 v0, v48\n").hasLineCount((int)
                exact.lines().count());
    }

    static String assertRoundTrip(CodeObject code, Path folder) throws IOException {
        String text = lift(code, Fidelity.BYTES);
        assertSameProgram(reassemble(text, folder), code);
        return text;
    }

    private static void assertSameProgram(CodeObject again, CodeObject code) {
        assertThat(Arrays.mismatch(bytes(again, ".text"), bytes(code, ".text")))
                .as("%s differs at", code.name())
                .isEqualTo(-1);
        assertThat(again.metadata().document())
                .as(code.name())
                .isEqualTo(code.metadata().document());
        assertThat(descriptors(again)).as(code.name()).isEqualTo(descriptors(code));
    }

    /** Each descriptor, with the kernel's place in the code instead of its distance, which is the linker's choice. */
    private static List<String> descriptors(CodeObject code) {
        List<String> all = new ArrayList<>();
        for (KernelSymbol kernel : code.kernels()) {
            int[] words = kernel.descriptor().words();
            words[KernelDescriptor.ENTRY_OFFSET / 4] = (int) (kernel.function().address()
                    - code.codeSections().getFirst().address());
            all.add(kernel.name() + Arrays.toString(words));
        }
        return all;
    }

    private static String lift(CodeObject code, Fidelity fidelity) {
        TextBuffer text = new TextBuffer();
        Lifter.lift(code, fidelity, _ -> true, text);
        return text.toString();
    }

    /** Runs the command that the text's first line gives. */
    private static CodeObject reassemble(String text, Path folder) throws IOException {
        Path source = Files.writeString(Files.createTempFile(folder, "lifted", ".s"), text);
        String command = text.substring(text.indexOf("-triple"), text.indexOf('\n'));
        Path object = Path.of(source + ".o");
        Tools.run("llvm-mc-22", List.of(command.split(" ", -1)), "-o", object, source)
                .ok();
        return CodeObject.open(link(object));
    }

    private Path compile(String clang, String target, String flags) throws IOException {
        Path source = Corpus.project().resolve("modules/asm/src/test/resources/dev/wavesmith/asm/lift/references.hip");
        Path bitcode = folder.resolve("references.bc");
        Path output = Files.createTempFile(folder, "compiled", ".o");
        List<String> given = List.of(flags.split(" ", -1));
        Tools.run(
                        clang,
                        List.of("-O2", "-c", "-emit-llvm", "-nogpulib", "-nogpuinc", "--cuda-device-only", "-fgpu-rdc"),
                        List.of("--no-gpu-bundle-output", "--offload-arch=" + target, "-o", bitcode, source),
                        given.stream().filter(flag -> !flag.equals("-S")).toList())
                .ok();
        Tools.run(
                        clang,
                        "-O2",
                        "-c",
                        "-nogpulib",
                        "--target=amdgcn-amd-amdhsa",
                        "-mcpu=" + target,
                        given,
                        "-o",
                        output,
                        bitcode)
                .ok();
        return output;
    }

    private static Path link(Path object) {
        Path linked = Path.of(object + ".hsaco");
        Tools.run("ld.lld-22", "-shared", "-o", linked, object).ok();
        return linked;
    }

    private static byte[] bytes(CodeObject code, String section) {
        return code.section(section).orElseThrow().toArray(ValueLayout.JAVA_BYTE);
    }
}
