package dev.wavesmith.asm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.base.InputException;
import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Statement;
import dev.wavesmith.testkit.LlvmMc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random text and edits. */
class ReaderPropertiesTest {
    private static final int ROUNDS = Integer.getInteger("wavesmith.rounds", 1500);
    private static final List<String> OPERATORS =
            List.of("+", "-", "*", "|", "&", "^", "!", "==", "!=", "<>", "<", "<=", ">", ">=", "&&", "||");
    private static final List<String> LEAVES =
            List.of("0", "1", "7", "012", "0xfF", "0b11", "'z'", "0x7fffffffffffffff", "n");
    private static final String MARKS = "\\\"'()[]|:;,.=%<>&@#/*-+ \n\r01v";

    private final Random random = new Random(4);

    @TempDir
    Path folder;

    @Test
    void expressionsHaveLlvmsValues() throws IOException {
        StringBuilder text = new StringBuilder("n = -5\n");
        // The value of a modifier is printed as a number, so it is ours.
        for (int i = 0; i < ROUNDS; i++) {
            text.append("ds_read_b32 v0, v1 offset:((" + expression(4) + ") >> " + 16 * (i % 4) + ") & 0xffff\n");
        }
        Path original = Files.writeString(folder.resolve("original.s"), text);
        String resolved = RoundTripTest.resolved(Assembly.read(original, Target.GFX942));

        assertThat(resolved).doesNotContain("(");
        assertThat(LlvmMc.instructions(Files.writeString(folder.resolve("resolved.s"), resolved), "gfx942"))
                .hasSize(ROUNDS)
                .isEqualTo(LlvmMc.instructions(original, "gfx942"));
    }

    private String expression(int depth) {
        if (depth == 0) return pick(LEAVES);
        return switch (random.nextInt(6)) {
            case 0 -> pick(List.of("-", "~", "!", "+")) + "(" + expression(depth - 1) + ")";
            case 1 ->
                "(" + expression(depth - 1) + pick(List.of("/", " % ", "<<", " >> ")) + (1 + random.nextInt(60)) + ")";
            default -> expression(depth - 1) + pick(List.of("", " ")) + pick(OPERATORS) + " " + expression(depth - 1);
        };
    }

    @Test
    void damagedTextIsRefusedWithItsPlaceOrPrintedAsItWas() throws IOException {
        String sample = Files.readString(SyntaxTest.SAMPLE);
        int read = 0;
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder text = new StringBuilder(sample);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = sample.indexOf(".text") + random.nextInt(sample.length() - 200);
                String mark = String.valueOf(MARKS.charAt(random.nextInt(MARKS.length())));
                text.replace(at, at + random.nextInt(4), mark);
            }
            try {
                Assembly assembly = Assembly.parse(SyntaxTest.SAMPLE.toString(), text.toString(), Target.GFX942);
                assertThat(RoundTripTest.asWritten(assembly)).isEqualTo(text.toString());
                assertThat(RoundTripTest.resolved(assembly)).isNotEmpty();
                read++;
            } catch (InputException e) {
                assertThat(e.getMessage()).containsPattern("syntax\\.(s|inc):\\d+:\\d+: ");
            }
        }
        assertThat(read).isBetween(ROUNDS / 10, ROUNDS * 9 / 10);
    }

    @Test
    void editedTextReadsBackAsTheEditedInstructions() {
        Assembly assembly = Assembly.read(SyntaxTest.SAMPLE, Target.GFX942);
        for (int round = 0; round < ROUNDS / 5; round++) {
            List<Statement> edited = new ArrayList<>(assembly.statements());
            for (int edits = 1 + random.nextInt(4); edits > 0; edits--) edit(edited);
            TextBuffer text = new TextBuffer();
            SourcePrinter.print(assembly, edited, text);

            Assembly again = Assembly.parse(SyntaxTest.SAMPLE.toString(), text.toString(), Target.GFX942);

            assertThat(code(again.statements())).as("%s", text).isEqualTo(code(edited));
        }
    }

    private void edit(List<Statement> statements) {
        int at = random.nextInt(statements.size() - 1);
        if (!(statements.get(at) instanceof Instruction instruction)) return;
        Instruction barrier = Instruction.of(Target.GFX942, "s_barrier");
        switch (random.nextInt(4)) {
            case 0 -> statements.remove(at);
            case 1 -> statements.add(at, barrier);
            case 2 -> statements.set(at, barrier.replacing(instruction));
            default -> {
                if (statements.get(at + 1) instanceof Instruction) Collections.swap(statements, at, at + 1);
            }
        }
    }

    private static List<String> code(List<Statement> statements) {
        return statements.stream()
                .filter(Instruction.class::isInstance)
                .map(Object::toString)
                .toList();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
