package dev.wavesmith.codeobject.disasm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codeobject.disasm.MachineInstruction.Reading;
import dev.wavesmith.codeobject.llvm.LibLlvm;
import dev.wavesmith.isa.Target;
import dev.wavesmith.testkit.Needs;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DisassemblerTest {
    private static final int ROUNDS = Integer.getInteger("wavesmith.rounds", 40_000);
    private static final int[] EXTENSIONS = {0xe9, 0xea, 0xf9, 0xfa, 0xfe, 0xff};
    private static final int[] MATRIX_HEADS = {0xd3ac, 0xd3ad, 0xd3ae, 0xcc33, 0xcc35, 0xcc3a, 0xcc88};

    /** LLVM survives any words, and where it reads an instruction, the tables agree on its name and branch. */
    @ParameterizedTest
    @EnumSource(names = {"GFX906", "GFX90A", "GFX950", "GFX1010", "GFX1030", "GFX1151", "GFX1201", "GFX1250"})
    void randomWords(Target target) {
        Disassembler llvm = withLlvm(target);
        Disassembler tables = Disassembler.withoutLlvm(target);
        Random random = new Random(target.machine());
        int read = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int[] words = likelyWords(random);
            MachineInstruction instruction = llvm.decode(words, 0, 0x1000);
            MachineInstruction raw = tables.decode(words, 0, 0x1000);
            assertThat(instruction.size()).isBetween(4, raw.size());
            if (instruction.reading() == Reading.RAW) continue;
            read++;
            assertThat(raw.branchTarget()).as(instruction.text()).isEqualTo(instruction.branchTarget());
            if (!raw.mnemonic().isEmpty()) assertThat(raw.mnemonic()).isEqualTo(instruction.mnemonic());
        }
        assertThat(read).isGreaterThan(ROUNDS / 10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GFX942  | 431022f9 a6e7e848                   | 8  | RAW        | .long 0x431022f9, 0xa6e7e848
            GFX942  | d068a9ed 2395ff1b                   | 8  | RAW        | .long 0xd068a9ed, 0x2395ff1b
            GFX950  | d3ad0008 44c9e551                   | 8  | RAW        | .long 0xd3ad0008, 0x44c9e551
            GFX942  | 7e0002ff                            | 4  | RAW        | .long 0x7e0002ff
            GFX942  | 7e0002d1                            | 4  | RAW        | .long 0x7e0002d1
            GFX1100 | d8000000 20403000                   | 8  | NORMALISED | ds_add_u32 v0, v48
            GFX1250 | d0310000 00200000 7c7c2420          | 12 | NORMALISED | tensor_load_to_lds s[32:35], s[36:43]
            GFX1250 | cc350000 000389c8 cc330004 04128940 | 16 | NORMALISED | v_wmma_scale_f32_16x16x128_f8f6f4 v[4:11]
            GFX950  | 7fb4b302                            | 4  | DIRECT     | v_permlane16_swap_b32_e32 v218, v2
            GFX1201 | 7f0ab881                            | 4  | DIRECT     | v_ceil_f16_e32 v5.h, 1
            GFX1250 | cc350000 000389c8 cc88007c 1a021108 | 16 | NORMALISED | v_wmma_scale_f32_32x16x128_f4 v[124:139]
            GFX1250 | cc88007c 1a021108                   | 8  | NORMALISED | v_wmma_f32_32x16x128_f4 v[124:139]
            """)
    void oddEncodings(Target target, String hex, int size, Reading reading, String start) {
        MachineInstruction instruction = withLlvm(target).decode(words(hex), 0, 0);

        assertThat(instruction.text()).startsWith(start);
        assertThat(instruction.size()).isEqualTo(size);
        assertThat(instruction.reading()).isEqualTo(reading);
    }

    @Test
    void branchesGoRelativeToTheNextInstruction() {
        assertThat(Disassembler.withoutLlvm(Target.GFX942)
                        .decode(words("bf82fffe"), 0, 0x100)
                        .branchTarget())
                .hasValue(0xfc);
        assertThat(Disassembler.withoutLlvm(Target.GFX1250)
                        .decode(words("be804bff 00010000"), 0, 0)
                        .branchTarget())
                .hasValue(0x10008);
    }

    @Test
    void theWaveSizeNamesTheCarry() {
        assertThat(Disassembler.of(Target.GFX1100, 32)
                        .decode(words("7c9a0080"), 0, 0)
                        .text())
                .contains("vcc_lo,");
        assertThat(Disassembler.of(Target.GFX1100, 64)
                        .decode(words("7c9a0080"), 0, 0)
                        .text())
                .contains("vcc,");
    }

    private static Disassembler withLlvm(Target target) {
        Needs.require(LibLlvm.forTarget(target).isPresent(), LibLlvm.whyMissing(target));
        return Disassembler.of(target, target.defaultWaveSize());
    }

    private static int[] words(String hex) {
        return Arrays.stream(hex.split(" +", -1))
                .mapToInt(word -> Integer.parseUnsignedInt(word, 16))
                .toArray();
    }

    /** Random words that lean towards long families, sparse fields, extensions and matrix instructions. */
    private static int[] likelyWords(Random random) {
        int[] words = new int[Lengths.MAX_WORDS];
        int sparseness = random.nextInt(3);
        for (int i = 0; i < words.length; i++) {
            words[i] = random.nextInt();
            for (int j = 0; j < sparseness; j++) words[i] &= random.nextInt() | (i == 0 ? 0xffff0000 : 0);
        }
        int extension = EXTENSIONS[random.nextInt(EXTENSIONS.length)];
        switch (random.nextInt(8)) {
            case 0, 1, 2 -> words[0] |= 0xc0000000;
            case 3 -> words[0] = (words[0] & 0x7ffffe00) | extension;
            case 4 -> {
                words[0] = (words[0] & 0x07ffffff) | 0xd0000000;
                Field.VOP3_SRC0.set(words, extension);
            }
            case 5 -> {
                Field.VOP3P_HEAD.set(words, MATRIX_HEADS[random.nextInt(MATRIX_HEADS.length)]);
                words[2] = (words[2] & 0xffff) | MATRIX_HEADS[random.nextInt(MATRIX_HEADS.length)] << 16;
            }
            case 6 -> words[0] = (words[0] & 0x01ffffff) | 0xbe000000;
            default -> {}
        }
        return words;
    }
}
