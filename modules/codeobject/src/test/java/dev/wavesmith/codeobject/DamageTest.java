package dev.wavesmith.codeobject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.base.InputException;
import dev.wavesmith.codeobject.disasm.MachineInstruction;
import dev.wavesmith.testkit.Corpus;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A damaged file gives answers or an error that names it, and nothing else. */
class DamageTest {
    private static final int ROUNDS = Integer.getInteger("wavesmith.rounds", 1500);

    @Test
    void randomDamage() throws IOException {
        byte[] whole = Files.readAllBytes(Corpus.path("sqtt/gfx950_fp4_gemm/62448_gfx950_code_object_id_4.out"));
        Random random = new Random(1);
        int refused = 0;
        int withoutLines = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = round % 50 == 0 ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length)) : whole.clone();
            for (int i = random.nextInt(40); i >= 0; i--) {
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? -1 : random.nextInt());
            }
            try {
                if (readEverything(bytes).sourceLimitation().isPresent()) withoutLines++;
            } catch (InputException e) {
                assertThat(e).hasMessageStartingWith("damaged.co: ");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, ROUNDS - 1);
        assertThat(withoutLines).isPositive();
    }

    @Test
    void emptyAndForeignFilesAreNamed() {
        assertThatThrownBy(() -> CodeObject.of("a.co", MemorySegment.ofArray(new byte[0])))
                .hasMessage("a.co: the file is empty");
        assertThatThrownBy(() -> CodeObject.of("b.co", MemorySegment.ofArray(new byte[100])))
                .hasMessage("b.co: not an ELF file");
    }

    private static CodeObject readEverything(byte[] bytes) {
        CodeObject code = CodeObject.of("damaged.co", MemorySegment.ofArray(bytes));
        for (FunctionSymbol function : code.functions()) {
            for (long address = function.address(); address < function.end(); address += 64) {
                code.instructionAt(address).map(MachineInstruction::address).ifPresent(code::inlineStack);
            }
        }
        code.kernels().forEach(kernel -> code.metadata().kernel(kernel.name()));
        return code;
    }
}
