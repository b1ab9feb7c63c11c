package dev.wavesmith.asm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.base.InputException;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the reader takes, and what it says of the rest. */
class SyntaxTest {
    static final Path SAMPLE = Corpus.project().resolve("modules/asm/src/test/resources/dev/wavesmith/asm/syntax.s");

    @TempDir
    Path folder;

    @Test
    void everyFormExpandsAsInLlvm() throws IOException {
        RoundTripTest.assertBothPrintersKeepTheCode(SAMPLE, "gfx942", folder);

        assertThat(instructions(Assembly.read(SAMPLE, (Target) null)))
                .filteredOn(Instruction::isOpaque)
                .extracting(Instruction::mnemonic)
                .containsExactly(".long");
    }

    @Test
    void aFileSavedOnWindowsReadsTheSameAndIsPrintedAsItWas() throws IOException {
        for (String name : List.of("syntax.s", "syntax.inc")) {
            String text = Files.readString(SAMPLE.resolveSibling(name));
            Files.writeString(
                    folder.resolve(name),
                    "\uFEFF" + text.replace("\n", " \r\n\r\n").stripTrailing());
        }
        Assembly saved = Assembly.read(folder.resolve("syntax.s"), (Target) null);

        assertThat(RoundTripTest.resolved(saved))
                .isEqualToIgnoringWhitespace(RoundTripTest.resolved(Assembly.read(SAMPLE, (Target) null)));
        // The byte order mark goes, as llvm-mc refuses it.
        assertThat("\uFEFF" + RoundTripTest.asWritten(saved)).isEqualTo(Files.readString(folder.resolve("syntax.s")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            s_nop 0 / v_mov_b32 v[1, 0           | k.s:2:14: expected ']', found ','
            s_mov_b32 s0, (1 + 2                 | k.s:1:21: expected ')' before the end of the line
            s_mov_b32 s0, 0x1ffffffffffffffff    | k.s:1:15: this number does not fit in 64 bits
            s_mov_b32 s0, 12z                    | k.s:1:15: expected a number, found '12z'
            .set a, 1/0                          | k.s:1:12: division by zero
            a: /   a:                            | k.s:2:3: label 'a' is already defined
            s_nop 0 /* open                      | k.s:1:9: this comment is never closed
            .rept n / .endr                      | k.s:1:7: 'n' has no value here
            .rept 2 / s_nop 0                    | k.s:1:1: no .endr closes this
            .macro m / s_nop 0                   | k.s:1:1: no .endm closes this
            .if 0 / s_nop 0                      | k.s:1:1: no .endif closes this
            s_nop 0 / .endif                     | k.s:2:1: .endif without .if
            .macro m a / .endm / m 1, 2          | k.s:3:6: too many arguments for macro m
            .macro m / s_nop ( / .endm / m       | k.s:2:8: expected an expression before the end of the line (expanded from k.s:4)
            .include "nowhere.inc"               | k.s:1:1: cannot find "nowhere.inc"; name its folder with -I
            .error "unsupported tile"            | k.s:1:1: unsupported tile
            .amdgpu_metadata / a: 1              | k.s:1:1: no .end_amdgpu_metadata closes this
            .amdgcn_target "amdgcn-amd-amdhsa--gfx950" | k.s: is written for gfx950, not for gfx942
            """)
    void anErrorNamesItsPlace(String lines, String message) {
        assertThatThrownBy(() -> parse(lines))
                .isInstanceOf(InputException.class)
                .hasMessage(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .macro m / m / .endm / m                                       | may nest 200 deep
            .macro m a / m \\a\\a / .endm / m x                            | may have 1,048,576 bytes
            .rept 1 << 60 / .endr                                          | may expand to 4,000,000 lines
            .rept 9999 / .rept 9999 / .rept 9999 / .endr / .endr / .endr   | may expand to 4,000,000 lines
            .macro m n / .if \\n / m (\\n-1) / m (\\n-1) / .endif / .endm / m 60 | in all
            a = b + b / b = a + a / .rept a / .endr                        | has no value here
            """)
    void whatRunsAwayIsStopped(String lines, String limit) {
        assertThatThrownBy(() -> parse(lines))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(limit);
    }

    @Test
    void anIncludeOfItselfAndDeepParenthesesAreStopped() throws IOException {
        Path file = Files.writeString(folder.resolve("self.s"), ".include \"self.s\"\n");

        assertThatThrownBy(() -> Assembly.read(file, Target.GFX942)).hasMessageContaining("may nest 200 deep");
        for (String opener : List.of("(", "-", "neg(", "[", "-|")) {
            assertThatThrownBy(() -> parse("v_mov_b32 v0, " + opener.repeat(100_000)))
                    .as(opener)
                    .isInstanceOf(InputException.class);
        }
    }

    private static Assembly parse(String lines) {
        return Assembly.parse("k.s", lines.replace(" / ", "\n"), Target.GFX942);
    }

    static List<Instruction> instructions(Assembly assembly) {
        return assembly.statements().stream()
                .filter(Instruction.class::isInstance)
                .map(Instruction.class::cast)
                .toList();
    }
}
