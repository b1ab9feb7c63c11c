package dev.wavesmith.check.equivalence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.program.Kernel;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A load from LDS overtakes a store with the same address register. */
class LanesTest {
    private static final int ROUNDS = Integer.getInteger("wavesmith.rounds", 2000);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SAME    | 4096 | v_lshlrev_b32 v1, 2, v0
            UNKNOWN | 4092 | v_lshlrev_b32 v1, 2, v0
            SAME    | 4    | v_lshlrev_b32 v1, 3, v0
            UNKNOWN | 8    | v_lshlrev_b32 v1, 3, v0
            SAME    | 4    | v_lshlrev_b32 v1, 3, v0 / l: / v_add_u32 v1, 64, v1 / s_cbranch_scc0 l
            UNKNOWN | 8192 | v_lshlrev_b32 v1, 2, v0 / l: / v_add_u32 v1, 64, v1 / s_cbranch_scc0 l
            UNKNOWN | 4    | v_lshlrev_b32 v1, 3, v0 / s_cbranch_scc0 l / v_lshlrev_b32 v1, 2, v0 / l:
            UNKNOWN | 4    | v_lshlrev_b32 v1, 2, v0 / s_mov_b64 exec, 1 / v_mov_b32 v1, 0 / s_mov_b64 exec, -1
            UNKNOWN | 4    | v_lshlrev_b32 v1, 3, v0 / s_swappc_b64 s[30:31], s[4:5]
            UNKNOWN | 4    | v_lshlrev_b32 v1, s0, v0
            DIFFERS | 0    | v_lshlrev_b32 v1, 3, v0
            """)
    void itIsTheSameIfNoLaneCanReachAnothersBytes(Verdict expected, int offset, String address) {
        assertThat(verdict(address, offset)).isEqualTo(expected);
    }

    @Test
    void randomAddressesThatAreCalledApartNeverMeet() {
        Random random = new Random(3);
        int apart = 0;
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder code = new StringBuilder("v_mov_b32 v1, v0");
            int[] addresses = IntStream.range(0, 1024).toArray();
            for (int steps = 1 + random.nextInt(4); steps > 0; steps--) {
                code.append(" / ").append(step(random, addresses));
            }
            int offset = 4 * random.nextInt(1 << random.nextInt(14));
            if (verdict(code.toString(), offset) != Verdict.SAME) continue;
            Set<Integer> stored = Arrays.stream(addresses).boxed().collect(Collectors.toSet());
            for (int address : addresses) {
                for (int shift = -3; shift <= 3; shift++) {
                    if (stored.contains(address + offset + shift)) throw new AssertionError(code + " at " + offset);
                }
            }
            apart++;
        }
        assertThat(apart).isBetween(ROUNDS / 10, ROUNDS * 9 / 10);
    }

    /** Changes each lane's value, and returns the instruction that does the same to v1. */
    private static String step(Random random, int[] v1) {
        int n = random.nextInt(7);
        int k = random.nextInt(65);
        int choice = random.nextInt(9);
        Arrays.setAll(v1, lane -> switch (choice) {
            case 0 -> v1[lane] << n;
            case 1 -> v1[lane] >>> n;
            case 2 -> v1[lane] & k;
            case 3 -> v1[lane] + k;
            case 4 -> v1[lane] * k;
            case 5 -> (v1[lane] << n) + lane;
            case 6 -> (v1[lane] + k) << n;
            case 7 -> (v1[lane] >>> 1) & ((1 << n) - 1);
            default -> (v1[lane] ^ k) + v1[lane];
        });
        return switch (choice) {
            case 0 -> "v_lshlrev_b32 v1, " + n + ", v1";
            case 1 -> "v_lshrrev_b32 v1, " + n + ", v1";
            case 2 -> "v_and_b32 v1, " + k + ", v1";
            case 3 -> "v_add_u32 v1, " + k + ", v1";
            case 4 -> "v_mul_lo_u32 v1, v1, " + k;
            case 5 -> "v_lshl_add_u32 v1, v1, " + n + ", v0";
            case 6 -> "v_add_lshl_u32 v1, v1, " + k + ", " + n;
            case 7 -> "v_bfe_u32 v1, v1, 1, " + n;
            default -> "v_xad_u32 v1, v1, " + k + ", v1";
        };
    }

    private static Verdict verdict(String address, int offset) {
        String store = "ds_write_b32 v1, v2";
        String load = "ds_read_b32 v3, v1 offset:" + offset;
        return Equivalence.compare(kernel(address, store, load), kernel(address, load, store))
                .verdict();
    }

    private static Kernel kernel(String address, String first, String second) {
        String code = String.join(" / ", "k:", address, first, second, "global_store_dword v0, v3, s[0:1] / s_endpgm")
                + " / .rodata / .amdhsa_kernel k / .amdhsa_next_free_vgpr 4 / .end_amdhsa_kernel";
        return RewritesTest.kernel("k.s", code, Target.GFX942);
    }
}
