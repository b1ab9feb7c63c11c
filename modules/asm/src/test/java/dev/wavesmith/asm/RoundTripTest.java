package dev.wavesmith.asm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.wavesmith.base.TextBuffer;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.ControlFlow;
import dev.wavesmith.isa.program.Instruction;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.testkit.Corpus;
import dev.wavesmith.testkit.LlvmMc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real kernels, read and printed again, against llvm-mc. */
class RoundTripTest {
    private static final Pattern UNEXPANDED = Pattern.compile("(?m)^\\.(macro|rept|irp|if|include)");

    @TempDir
    Path folder;

    static List<Path> kernels() {
        return Corpus.kernels();
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void bothPrintersKeepTheCode(Path file) throws IOException {
        assertBothPrintersKeepTheCode(file, file.getParent().getFileName().toString(), folder);
    }

    @Test
    @EnabledIfSystemProperty(named = Corpus.SHIPPED, matches = ".+")
    void shippedKernelsToo() throws IOException {
        for (Path file : Corpus.shipped(".s")) bothPrintersKeepTheCode(file);
    }

    static void assertBothPrintersKeepTheCode(Path file, String arch, Path folder) throws IOException {
        Assembly assembly = Assembly.read(file, Target.named(arch));
        assertEquals(Files.readString(file), asWritten(assembly), file::toString);

        String resolved = resolved(assembly);
        assertFalse(UNEXPANDED.matcher(resolved).find(), file::toString);
        Path copy = Files.writeString(folder.resolve("resolved.s"), resolved);
        assertArrayEquals(LlvmMc.assemble(file, arch), LlvmMc.assemble(copy, arch), file::toString);
        assertEquals(LlvmMc.instructions(file, arch), LlvmMc.instructions(copy, arch), file::toString);
    }

    static String asWritten(Assembly assembly) {
        TextBuffer text = new TextBuffer();
        SourcePrinter.print(assembly, assembly.statementsWith(assembly.kernels()), text);
        return text.toString();
    }

    static String resolved(Assembly assembly) {
        TextBuffer text = new TextBuffer();
        new ResolvedPrinter(text, false).print(assembly.statements());
        return text.toString();
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void everyInstructionAndJumpIsUnderstood(Path file) {
        Assembly assembly =
                Assembly.read(file, Target.named(file.getParent().getFileName().toString()));
        assertFalse(assembly.kernels().isEmpty());
        for (Kernel kernel : assembly.kernels()) {
            ControlFlow flow = kernel.flow();
            for (int block : flow.graph().reversePostOrder()) {
                assertFalse(flow.exit(block) == ControlFlow.Exit.UNKNOWN, "block " + block);
                for (int at = flow.start(block); at < flow.end(block); at++) {
                    Instruction instruction = flow.code()[at];
                    assertFalse(instruction.isOpaque(), instruction.location() + ": " + instruction);
                }
            }
        }
    }
}
