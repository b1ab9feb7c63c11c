package dev.wavesmith.opt;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A seeded kernel of loops, branches, masks, barriers and memory traffic on few registers and addresses, so that nearly
 * everything depends on something. Its waits are safe but crude, and it has no hazard guards.
 */
final class RandomProgram {
    private static final int VECTORS = 20;
    private static final int FIRST_VECTOR = 8;
    private static final int SCALARS = 6;
    private static final int FIRST_SCALAR = 10;

    private final Random random;
    private final Target target;
    private final boolean isGfx9;
    private final boolean hasSplitCounters;
    private final StringBuilder out = new StringBuilder();

    /** The registers that loads have yet to write. */
    private final Set<String> pending = new HashSet<>();

    private int labels;
    private int banks;

    private RandomProgram(long seed, Target target) {
        this.random = new Random(seed);
        this.target = target;
        this.isGfx9 = target.generation() == Generation.GFX9;
        this.hasSplitCounters = target.generation().atLeast(Generation.GFX12);
    }

    static String of(long seed, Target target) {
        RandomProgram program = new RandomProgram(seed, target);
        program.kernel();
        return program.out.toString();
    }

    /** v1 and v2 hold addresses: each lane's own 16 bytes, and overlapping words. v3 points anywhere. */
    private void kernel() {
        out.append(".type k,@function\nk:\n");
        line("v_lshlrev_b32 v1, 4, v0");
        line("v_lshlrev_b32 v2, 2, v0");
        line("v_and_b32 v3, 28, v8");
        block(2);
        for (int bank = 0; bank < (target == Target.GFX1250 ? 2 : 1); bank++) {
            setBanks(bank * 4);
            for (int i = 0; i < VECTORS; i += 1 + random.nextInt(3))
                store("v" + (FIRST_VECTOR + i), 256 + 64 * i + 2048 * bank);
        }
        line("s_endpgm");
        out.append(".amdhsa_kernel k\n.amdhsa_next_free_vgpr 64\n.amdhsa_next_free_sgpr 32\n");
        out.append(isGfx9 ? ".amdhsa_accum_offset 64\n" : ".amdhsa_wavefront_size32 1\n")
                .append(".end_amdhsa_kernel\n");
    }

    private void block(int depth) {
        for (int steps = 5 + random.nextInt(25); steps > 0; steps--) {
            int choice = random.nextInt(100);
            if (choice < 6 && depth > 0) nest(depth);
            else if (choice < 40) vector();
            else if (choice < 52) scalar();
            else if (choice < 88) memory();
            else if (choice < 94) matrix();
            else if (choice < 97) barrier();
            else drain();
        }
    }

    private void nest(int depth) {
        String label = ".L" + labels++;
        String saved = isGfx9 ? "s[" + (20 + 2 * depth) + ":" + (21 + 2 * depth) + "]" : "s" + (20 + 2 * depth);
        switch (random.nextInt(3)) {
            case 0 -> {
                String counter = "s" + (6 + depth);
                line("s_mov_b32 " + counter + ", 3");
                label(label);
                block(depth - 1);
                line("s_sub_u32 " + counter + ", " + counter + ", 1");
                line("s_cmp_lt_u32 0, " + counter);
                branch(label);
            }
            case 1 -> {
                line("s_cmp_lt_u32 " + s() + ", " + s());
                branch(label);
                block(depth - 1);
                label(label);
            }
            default -> {
                line("v_cmp_lt_u32 " + vcc() + ", " + v() + ", " + v());
                line("s_and_saveexec_b" + (isGfx9 ? "64 " : "32 ") + saved + ", " + vcc());
                block(depth - 1);
                line(isGfx9 ? "s_mov_b64 exec, " + saved : "s_mov_b32 exec_lo, " + saved);
            }
        }
    }

    private void vector() {
        if (target == Target.GFX1250 && random.nextBoolean()) setBanks(random.nextInt(256) & 0x55);
        String code = switch (random.nextInt(8)) {
            case 0 -> "v_mov_b32 " + v() + ", " + random.nextInt(3);
            case 1 -> "v_mov_b32 " + v() + ", " + v();
            case 2 -> "v_xor_b32 " + v() + ", " + s() + ", " + v();
            case 3 -> "v_cmp_lt_u32 " + vcc() + ", " + v() + ", " + v();
            case 4 -> "v_cndmask_b32 " + v() + ", " + v() + ", " + v() + ", " + vcc();
            case 5 -> "v_readlane_b32 " + s() + ", " + v() + ", " + random.nextInt(ToyGpu.LANES);
            case 6 -> "v_mul_lo_u32 " + v() + ", " + v() + ", " + v();
            default -> "v_add3_u32 " + v() + ", " + v() + ", " + v() + ", 7";
        };
        line(code);
        if (random.nextInt(8) == 0) line(code);
    }

    private void scalar() {
        switch (random.nextInt(4)) {
            case 0 -> line("s_mov_b32 " + s() + ", " + random.nextInt(3));
            case 1 -> line("s_add_u32 " + s() + ", " + s() + ", " + s());
            case 2 -> line("s_cselect_b32 " + s() + ", " + s() + ", " + s());
            default -> load(isGfx9 ? "s_load_dword " : "s_load_b32 ", s(), ", s[2:3], " + 4 * random.nextInt(8));
        }
    }

    private void memory() {
        setBanks(0);
        String address = "v" + (1 + random.nextInt(3));
        String offset = " offset:" + 4 * random.nextInt(8);
        switch (random.nextInt(9)) {
            case 0, 1, 2 -> load(isGfx9 ? "ds_read_b32 " : "ds_load_b32 ", v(), ", " + address + offset);
            case 3, 4 -> line((isGfx9 ? "ds_write_b32 " : "ds_store_b32 ") + address + ", " + v() + offset);
            case 5, 6 ->
                load(isGfx9 ? "global_load_dword " : "global_load_b32 ", v(), ", " + address + ", s[0:1]" + offset);
            case 7 -> store(v(), 4 * random.nextInt(8));
            default -> {
                if (target == Target.GFX1250) transfer(address);
                else line("v_and_b32 v3, 28, " + v());
            }
        }
    }

    /** Two transfers, of which only the first is awaited before LDS is read. */
    private void transfer(String address) {
        drain();
        line("global_load_async_to_lds_b32 v1, " + address + ", s[0:1]");
        vector();
        setBanks(0);
        line("global_load_async_to_lds_b32 v1, v2, s[0:1] offset:8");
        line("s_wait_asynccnt 1");
        load("ds_load_b32 ", v(), ", v1");
        line("s_wait_asynccnt 0");
    }

    private void matrix() {
        setBanks(0);
        int width = isGfx9 ? 4 : 8;
        int factor = isGfx9 ? 2 : target == Target.GFX1201 ? 4 : 8;
        String name = isGfx9
                ? "v_mfma_f32_16x16x16f16"
                : target == Target.GFX1250 ? "v_wmma_f32_16x16x32_f16" : "v_wmma_f32_16x16x16_f16";
        String sum = range(FIRST_VECTOR, width);
        line(name + " " + sum + ", " + range(16, factor) + ", " + range(16 + 2 * random.nextInt(3), factor) + ", "
                + sum);
    }

    private void barrier() {
        drain();
        line(hasSplitCounters ? "s_barrier_signal -1" : "s_barrier");
        if (hasSplitCounters) line("s_barrier_wait -1");
    }

    private void store(String data, int offset) {
        line((isGfx9 ? "global_store_dword" : "global_store_b32") + " v1, " + data + ", s[0:1] offset:" + offset);
    }

    private void load(String mnemonic, String result, String rest) {
        line(mnemonic + result + rest);
        pending.add(result);
    }

    private void label(String name) {
        leaveBlock();
        out.append(name).append(":\n");
    }

    private void branch(String label) {
        leaveBlock();
        line("s_cbranch_scc1 " + label);
    }

    private void leaveBlock() {
        setBanks(0);
        if (!pending.isEmpty()) drain();
    }

    private void setBanks(int mode) {
        if (mode != banks) line("s_set_vgpr_msb " + mode);
        banks = mode;
    }

    private void drain() {
        pending.clear();
        out.append(
                hasSplitCounters
                        ? "  s_wait_loadcnt_dscnt 0\n  s_wait_kmcnt 0\n"
                        : "  s_waitcnt vmcnt(0) lgkmcnt(0)\n");
    }

    private void line(String code) {
        if (!pending.isEmpty()
                && (code.contains("v[") || Stream.of(code.split("[ ,]+", -1)).anyMatch(pending::contains))) drain();
        out.append("  ").append(code).append('\n');
    }

    private String v() {
        return "v" + (FIRST_VECTOR + random.nextInt(VECTORS));
    }

    private String s() {
        return "s" + (FIRST_SCALAR + random.nextInt(SCALARS));
    }

    private String vcc() {
        return isGfx9 ? "vcc" : "vcc_lo";
    }

    private static String range(int first, int count) {
        return "v[" + first + ":" + (first + count - 1) + "]";
    }
}
