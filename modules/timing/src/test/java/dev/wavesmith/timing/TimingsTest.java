package dev.wavesmith.timing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.isa.Kind;
import dev.wavesmith.isa.Opcode;
import dev.wavesmith.isa.Opcodes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Instruction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingsTest {
    @Test
    void everyTargetHasEveryFigureAndEveryMatrixInstruction() {
        for (Target target : Target.values()) {
            Timings timings = Timings.of(target);
            for (Parameter parameter : Parameter.ALL)
                assertNotNull(timings.source(parameter), target + " " + parameter);
            for (Opcode opcode : Opcodes.of(target).all()) {
                if (opcode.kind() == Kind.MATRIX) assertTrue(timings.matrixCycles(opcode) >= 4, target + " " + opcode);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx90a  | v_mfma_f32_32x32x8f16 a[0:15], v[0:1], v[2:3], a[0:15]                  | 64 | 4
            gfx942  | v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]                 | 32 | 4
            gfx942  | v_mfma_f32_16x16x4_f32 a[0:3], v0, v1, a[0:3]                           | 32 | 32
            gfx942  | v_mfma_f32_16x16x8_xf32 a[0:3], v[0:1], v[2:3], a[0:3]                  | 16 | 4
            gfx950  | v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[0:7], v[8:15], a[0:3]             | 32 | 4
            gfx950  | v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[0:3], v[4:7], a[0:3] cbsz:4 blgp:4 | 16 | 4
            gfx1100 | v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]               | 32 | 32
            gfx1201 | v_wmma_f32_16x16x16_bf16 v[0:7], v[8:11], v[12:15], v[0:7]              | 16 | 16
            gfx1201 | v_wmma_f32_16x16x16_fp8_fp8 v[0:7], v[8:9], v[10:11], v[0:7]            | 8  | 8
            gfx1250 | v_wmma_f32_16x16x32_bf16 v[0:7], v[8:15], v[16:23], v[0:7]              | 8  | 4
            gfx1250 | v_wmma_f32_16x16x64_fp8_fp8 v[0:7], v[8:15], v[16:23], v[0:7]           | 4  | 3
            gfx942  | ds_read_b128 v[0:3], v4                                                 | 8  | 0
            gfx942  | ds_write2_b64 v4, v[0:1], v[2:3] offset1:1                              | 8  | 0
            gfx950  | buffer_load_dwordx4 v0, s[0:3], 0 offen lds                             | 16 | 0
            gfx942  | global_store_dwordx2 v[0:1], v[2:3], off                                | 16 | 0
            gfx1100 | v_mul_lo_u32 v0, v1, v2                                                 | 4  | 4
            """)
    void unitsAreKeptForTheirDocumentedTime(String target, String text, int busy, int blocksValu) {
        Instruction instruction = Assembly.parse("test.s", text, Target.named(target))
                .kernels()
                .getFirst()
                .flow()
                .code()[0];
        Cost cost = Timings.of(Target.named(target)).cost(instruction);
        assertEquals(busy, cost.busy());
        assertEquals(blocksValu, cost.blocksValu());
    }
}
