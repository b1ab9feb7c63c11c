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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real kernels, read and printed again, against llvm-mc. */
class RoundTripTest {
    @TempDir
    Path folder;

    static List<Path> kernels() {
        return Corpus.kernels();
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void bothPrintersKeepTheCode(Path file) throws IOException {
        String arch = file.getParent().getFileName().toString();
        Assembly assembly = Assembly.read(file, Target.named(arch));
        TextBuffer written = new TextBuffer();
        SourcePrinter.print(assembly, assembly.statementsWith(assembly.kernels()), written);
        assertArrayEquals(Files.readAllBytes(file), written.toByteArray());

        TextBuffer resolved = new TextBuffer();
        new ResolvedPrinter(resolved, false).print(assembly.statements());
        assertFalse(resolved.toString().contains(".macro"));
        Path copy = Files.write(folder.resolve("resolved.s"), resolved.toByteArray());
        assertArrayEquals(LlvmMc.assemble(file, arch), LlvmMc.assemble(copy, arch));
        assertEquals(LlvmMc.instructions(file, arch), LlvmMc.instructions(copy, arch));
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
