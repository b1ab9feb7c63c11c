package dev.wavesmith.codeobject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.codeobject.dwarf.SourceFrame;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inline stacks at every instruction, against llvm-symbolizer. */
class InlineStackTest {
    @TempDir
    Path folder;

    @Test
    void aTritonKernelOfTheCorpus() {
        Path file = Corpus.path("sqtt/gfx950_fp4_gemm/62448_gfx950_code_object_id_4.out");

        assertThat(compareStacks(file)).hasSizeGreaterThan(500).anyMatch(stack -> stack.size() > 1);
    }

    @ParameterizedTest
    @CsvSource({
        "gfx942, -gdwarf-4 -fdebug-info-for-profiling, --compress-debug-sections=zlib",
        "gfx1201, -gdwarf-5 -fdebug-info-for-profiling, --compress-debug-sections=zstd",
        "gfx1100, -gdwarf-5 -gline-tables-only -fdebug-compilation-dir=., --compress-debug-sections=none",
    })
    void deeplyInlinedKernels(String target, String flags, String linkFlag) {
        Path file = Samples.deepKernels(folder, target, List.of(flags.split(" ", -1)), List.of(linkFlag));

        List<List<SourceFrame>> stacks = compareStacks(file);

        assertThat(stacks).anyMatch(stack -> stack.size() > 12);
        assertThat(stacks.stream().flatMap(List::stream).anyMatch(frame -> frame.discriminator() > 0))
                .isEqualTo(flags.contains("profiling"));
    }

    /** llvm-symbolizer is wrong here: it takes the discarded function to start at address 0. */
    @Test
    void aDiscardedFunctionDoesNotClaimRealCode() {
        CodeObject code = CodeObject.open(
                Samples.deepKernels(folder, "gfx1100", List.of("-gline-tables-only"), List.of("--gc-sections")));

        assertThat(code.functions()).extracting(FunctionSymbol::name).noneMatch(name -> name.contains("unused"));
        for (FunctionSymbol function : code.functions()) {
            for (MachineInstruction instruction : code.instructions(function)) {
                assertThat(code.inlineStack(instruction.address()).getLast().file())
                        .doesNotEndWith("far.hip");
            }
            assertThat(code.inlineStack(function.address()).getLast().file()).endsWith("deep.hip");
        }
    }

    @Test
    void assemblyWithLinesAndNoUnits() throws IOException {
        Path source = Files.writeString(folder.resolve("lines.s"), """
                .file 1 "/src" "kernel.py"
                .globl entry
                entry:
                .loc 1 7 3
                s_nop 0
                .loc 1 9 5
                s_endpgm
                """);
        CodeObject code = CodeObject.open(Samples.assemble(source, "gfx942"));

        assertThat(code.inlineStack(code.functions().getFirst().address() + 4))
                .containsExactly(new SourceFrame("entry", "entry", 0, "/src/kernel.py", 9, 5, 0));
    }

    private static List<List<SourceFrame>> compareStacks(Path file) {
        CodeObject code = CodeObject.open(file);
        List<Long> addresses = code.functions().stream()
                .flatMap(function -> code.instructions(function).stream())
                .map(MachineInstruction::address)
                .toList();
        List<List<SourceFrame>> stacks =
                addresses.stream().map(code::inlineStack).toList();
        compare(stacks, symbolize(file, addresses, "linkage"), SourceFrame::linkageName);
        compare(stacks, symbolize(file, addresses, "short"), SourceFrame::function);
        assertThat(code.sourceLimitation()).isEmpty();
        return stacks;
    }

    private static void compare(
            List<List<SourceFrame>> stacks, List<List<String>> expected, Function<SourceFrame, String> name) {
        assertThat(expected).hasSameSizeAs(stacks);
        for (int i = 0; i < stacks.size(); i++) {
            List<String> actual = stacks.get(i).stream()
                    .map(f ->
                            List.of(name.apply(f), f.functionLine(), f.file(), f.line(), f.column(), f.discriminator()))
                    .map(List::toString)
                    .toList();
            assertThat(actual).as("instruction %d", i).isEqualTo(expected.get(i));
        }
    }

    private static List<List<String>> symbolize(Path file, List<Long> addresses, String names) {
        String output = Tools.run(
                        "llvm-symbolizer-22",
                        "--verbose",
                        "--no-demangle",
                        "--functions=" + names,
                        "-e",
                        file,
                        addresses)
                .ok();
        List<List<String>> stacks = new ArrayList<>();
        for (String stack : output.strip().split("\n\n", -1)) {
            List<String> frames = new ArrayList<>();
            for (String frame : stack.split("\n(?! )", -1)) {
                Map<String, String> fields = frame.lines()
                        .skip(1)
                        .map(line -> line.strip().split(": ", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
                frames.add(List.of(
                                frame.lines().findFirst().orElseThrow(),
                                fields.getOrDefault("Function start line", "0"),
                                fields.get("Filename").replace("??", ""),
                                fields.get("Line"),
                                fields.get("Column"),
                                fields.getOrDefault("Discriminator", "0"))
                        .toString());
            }
            stacks.add(frames);
        }
        return stacks;
    }
}
