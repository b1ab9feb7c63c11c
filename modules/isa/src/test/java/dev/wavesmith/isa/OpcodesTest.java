package dev.wavesmith.isa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Slot.Use;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpcodesTest {
    @ParameterizedTest
    @CsvSource({
        "GFX942, v_exp_f32_e32, v_exp_f32, TRANSCENDENTAL",
        "GFX942, v_mfma_f32_16x16x16f16, v_mfma_f32_16x16x16_f16, MATRIX",
        "GFX942, v_accvgpr_read, v_accvgpr_read_b32, VALU",
        "GFX1100, DS_READ_B32, ds_load_b32, LDS",
        "GFX1100, v_add_f32_e64_dpp, v_add_f32, VALU",
        "GFX1100, v_dual_mul_f32, v_dual_mul_f32, VALU",
        "GFX1201, s_waitcnt_depctr, s_wait_alu, WAIT",
        "GFX1201, image_bvh8_intersect_ray, image_bvh8_intersect_ray, BVH",
        "GFX1250, s_setpc_b64, s_set_pc_i64, JUMP",
        "GFX1250, tensor_load_to_lds, tensor_load_to_lds, TENSOR",
        "GFX1030, scratch_load_dword, scratch_load_dword, SCRATCH"
    })
    void findsAnOpcodeByEachOfItsNames(Target target, String written, String mnemonic, Kind kind) {
        Opcode opcode = Opcodes.of(target).find(written);
        assertThat(opcode.mnemonic()).isEqualTo(mnemonic);
        assertThat(opcode.kind()).isEqualTo(kind);
        assertThat(opcode).isSameAs(Opcodes.of(target).find(mnemonic));
    }

    @ParameterizedTest
    @CsvSource({
        "GFX942, buffer_store_b32",
        "GFX1100, v_mfma_f32_16x16x16f16",
        "GFX942, v_add",
        "GFX942, zzz",
        "GFX942, !"
    })
    void lacksWhatTheTargetLacks(Target target, String mnemonic) {
        assertThat(Opcodes.of(target).find(mnemonic)).isNull();
    }

    @Test
    void tellsReturningAtomicsByTheirOperandsOrTheirModifier() {
        assertThat(uses(Target.GFX942, "global_atomic_add", 4, false)).startsWith(Use.WRITE);
        assertThat(uses(Target.GFX942, "global_atomic_add", 3, true)).containsOnly(Use.READ);
        assertThat(uses(Target.GFX942, "buffer_atomic_add", 4, true)).startsWith(Use.READ_WRITE);
        assertThat(uses(Target.GFX942, "buffer_atomic_add", 4, false)).containsOnly(Use.READ);
    }

    @Test
    void knowsTiedAndImplicitOperands() {
        assertThat(uses(Target.GFX1100, "v_swap_b32", 2, false)).containsOnly(Use.READ_WRITE);
        assertThat(uses(Target.GFX1100, "s_bitset0_b32", 2, false)).startsWith(Use.READ_WRITE);
        assertThat(uses(Target.GFX1100, "ds_load_u16_d16", 2, false)).startsWith(Use.MERGE);
        Opcode compare = Opcodes.of(Target.GFX942).find("v_cmpx_eq_u32");
        assertThat(compare.form(2, false).writes()).containsExactly(Implicit.EXEC, Implicit.VCC);
        assertThat(compare.form(3, false).writes()).containsExactly(Implicit.EXEC);
        assertThat(compare.form(4, false)).isNull();
    }

    @Test
    void givesTheBankFieldsOfGfx1250() {
        assertThat(Opcodes.of(Target.GFX1250).find("v_fmamk_f32").form(4, false).slots())
                .extracting(Slot::bankField)
                .containsExactly(3, 0, Slot.NO_BANK, 2);
    }

    @Test
    void countsTheMatrixPassesOfEachTarget() {
        assertThat(Opcodes.of(Target.GFX90A).find("v_mfma_f32_32x32x8f16").latency())
                .isEqualTo(16);
        assertThat(Opcodes.of(Target.GFX942).find("v_mfma_f32_32x32x8f16").latency())
                .isEqualTo(8);
    }

    @Test
    void everyRowParses() {
        for (Target target : Target.values()) {
            assertThat(Opcodes.of(target).all())
                    .as("%s", target)
                    .hasSizeGreaterThan(900)
                    .allMatch(opcode -> !opcode.forms().isEmpty());
        }
    }

    private static List<Use> uses(Target target, String mnemonic, int operands, boolean returning) {
        return Opcodes.of(target).find(mnemonic).form(operands, returning).slots().stream()
                .map(Slot::use)
                .toList();
    }
}
